"""The facts about Relay that records and converters are written with."""

EXECUTORS = ("debug", "graph", "vm")

BINDING_WITH_LET = ("ToANormalForm", "PartialEvaluate")
"""The passes that leave A-normal form. The rewrites that lower operators do not see through it."""

INPUT_TYPES = "types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]"
BIND_PARAMS = 'mod["main"] = relay.build_module.bind_params_by_name(mod["main"], params)'
