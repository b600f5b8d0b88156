"""Running independent jobs: on threads, or on a Dask cluster."""

from .cluster import Cluster, connected
from .running import Job, run_jobs

__all__ = ["Cluster", "Job", "connected", "run_jobs"]
