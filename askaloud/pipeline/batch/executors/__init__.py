"""Running many questions at once: in processes on this machine, or on a Dask cluster.

`interface` says what a task and an executor are, `processes` and `cluster` are the two executors, and
`schedule` feeds either of them and puts the results back in order.
"""

from askaloud.pipeline.batch.executors.interface import AskerOptions, Executor
from askaloud.pipeline.batch.executors.processes import ProcessExecutor
from askaloud.support.extras import require_extra


def open_executor(settings: AskerOptions, jobs: int = 1, cluster: str | None = None) -> Executor:
    """A fault in the domain or the database is raised here, before any question is asked."""
    if cluster is None:
        return ProcessExecutor(settings, jobs)
    require_extra("cluster", "distributed")
    from askaloud.pipeline.batch.executors.cluster import ClusterExecutor

    return ClusterExecutor(settings, cluster)
