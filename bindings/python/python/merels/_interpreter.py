"""Refuses an interpreter that the native module is not made for."""

import sysconfig

# Its pool of threads relies on the GIL to stay sound across `fork`.
if sysconfig.get_config_var("Py_GIL_DISABLED"):
    raise ImportError("merels does not support free-threaded Python: use a build with the GIL")
