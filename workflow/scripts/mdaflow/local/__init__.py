"""The workflow's path from files to lists, run in this process for the command line and the API."""
