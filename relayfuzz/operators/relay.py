"""Facts about Relay that operator records and converters share."""

EXECUTORS = ("debug", "graph", "vm")

BINDING_WITH_LET = ("ToANormalForm", "PartialEvaluate")
"""The passes that produce A-normal form, which operator-lowering rewrites cannot see through."""

BIND_PARAMS = 'mod["main"] = relay.build_module.bind_params_by_name(mod["main"], params)'
