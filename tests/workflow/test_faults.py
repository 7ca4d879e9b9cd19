"""Whatever interrupts a run, the rerun ends with the tables of an undisturbed one."""

import os
import random
import re
import signal
import subprocess
import time

import psutil
import pytest

from harness import Project, differing, environment, jobs_in, require_namespaces, run

pytestmark = pytest.mark.system


def killed_run(project, rng, most_jobs):
    """Kill Snakemake and all its jobs without warning, a moment after some job has started."""
    starts, lines = rng.randint(1, most_jobs), []
    with subprocess.Popen(
        project.command("--cores", "3", "--verbose"),
        cwd=project.folder,
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        while starts and (line := process.stdout.readline()):
            lines.append(line)
            starts -= line.lstrip().startswith("jobid:")
        time.sleep(rng.uniform(0, 1.2))
        jobs = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGKILL)
        lines.append(process.stdout.read())
    psutil.wait_procs(jobs, timeout=2)
    assert process.returncode == -signal.SIGKILL, "".join(lines)
    return "".join(lines)


@pytest.mark.parametrize("kills", [3, pytest.param(20, marks=pytest.mark.exhaustive)])
def test_killed_runs_lose_only_their_unfinished_jobs(demo, tmp_path, kills):
    project, rng, finished = Project.copied_to(tmp_path), random.Random(kills), set()
    most_jobs = len(project.planned()) // kills + 2
    for _ in range(kills):
        output = killed_run(project, rng, most_jobs)
        started = jobs_in(output)
        assert not finished & set(started.values())
        finished |= {started[number] for number in re.findall(r"Finished jobid: (\d+)", output)}
        project.run("--unlock")
    assert finished
    assert not finished & set(jobs_in(project.run("--cores", "3", "--verbose")).values())
    assert not differing(project.tables(), demo.tables())


@pytest.mark.exhaustive
def test_a_full_disk_loses_only_unfinished_jobs(demo, tmp_path):
    require_namespaces()
    disk, project = tmp_path / "disk", Project.copied_to(tmp_path / "project")
    command = [str(part) for part in project.command("--cores", "2", "--verbose")]
    # The whole project is on the small disk, Snakemake's own records too.
    script = f"""
        set -e; mkdir {disk}; mount -t tmpfs -o size=200m none {disk}; cp -a project {disk}
        mount -o remount,size=$(($(du -sk {disk} | cut -f1) + 1500))k {disk}; cd {disk}/project
        "$@" >{tmp_path}/full.log 2>&1 && exit 1
        mount -o remount,size=200m {disk}
        "$@"; cp -a results {project.folder}
    """
    rerun = run(["unshare", "--mount", "sh", "-c", script, "sh", *command], tmp_path)
    full = (tmp_path / "full.log").read_text()
    assert "No space left on device" in full
    finished = {jobs_in(full)[number] for number in re.findall(r"Finished jobid: (\d+)", full)}
    assert finished
    assert not finished & set(jobs_in(rerun).values())
    assert not differing(project.tables(), demo.tables())
