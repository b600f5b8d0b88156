"""Running independent jobs: on threads, or on a Dask cluster."""

from .running import Job, run_jobs

__all__ = ["Job", "run_jobs"]
