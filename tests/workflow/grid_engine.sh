#!/bin/sh
# A stand-in for qsub, qstat and qacct, by the name that it is called under. It kills the first job
# as that starts, without warning, as a scheduler does to one that passes a limit.
jobs=$(dirname "$0")/jobs
for last; do :; done
case $(basename "$0") in
qsub)
    mkdir -p "$jobs"
    [ -e "$jobs/asked" ] || limit="timeout -s KILL 0.3"
    echo "$@" >>"$jobs/asked"
    (${limit:-} sh "$last"; echo $? >"$jobs/$$") >/dev/null 2>&1 &
    echo $$
    ;;
qstat)
    [ -s "$jobs/$last" ] && echo "Following jobs do not exist: $last" >&2 && exit 1
    echo "job_number: $last"
    ;;
qacct) printf 'failed       0\nexit_status  %s\n' "$(cat "$jobs/$last")" ;;
esac
