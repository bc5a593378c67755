"""Running many questions at once: in processes on this machine, or on a Dask cluster.

`interface` says what a task and an executor are, `processes` and `cluster` are the two executors, and
`schedule` feeds either of them and puts the results back in order.
"""

from askaloud.extras import require_extra
from askaloud.pipeline.executors.interface import Executor, Settings
from askaloud.pipeline.executors.processes import ProcessExecutor


def open_executor(settings: Settings, jobs: int = 1, cluster: str | None = None) -> Executor:
    """A fault in the domain or the database is raised here, before any question is asked."""
    if cluster is None:
        return ProcessExecutor(settings, jobs)
    require_extra("cluster", "distributed")
    from askaloud.pipeline.executors.cluster import ClusterExecutor

    return ClusterExecutor(settings, cluster)
