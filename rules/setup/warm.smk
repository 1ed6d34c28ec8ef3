"""Local jobs start warm. Snakemake has no setting for how a script is started, so its method is replaced."""

from snakemake.script import PythonScript

from phasescout.workflow.warm import WarmStarter, pays_off

# A user's model must find a process like any other, and the benchmark measures start-up and memory.
COLD_RULES = ("atlas", "time_group", "time_builds", "time_module")


def start_jobs_warm():
    if workflow.touch or not (workflow.is_main_process and workflow.local_exec):
        return
    ours = [rule for rule in workflow.rules if rule.is_script and Path(str(rule.basedir)).is_relative_to(ROOT / "rules")]
    warm = {rule.name for rule in ours} - set(COLD_RULES)
    if not pays_off(sum(job.name in warm for job in workflow.dag.needrun_jobs())):
        return
    starter, start_cold = WarmStarter(), PythonScript.execute_script

    def start(script, fname, edit=False):
        if script.rulename in warm and script.threads == 1:
            starter.run(fname, script.resources.tmpdir)
        else:
            start_cold(script, fname, edit)

    PythonScript.execute_script = start
