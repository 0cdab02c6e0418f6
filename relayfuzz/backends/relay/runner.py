"""The part of repro.py that runs a Relay module."""

from relayfuzz.render.repro import Runner, Setting, worker_source

ARGS = '[inputs[param.name_hint] for param in mod["main"].params]'


def runner_for(setting: Setting) -> Runner:
    """Return the parts of repro.py that compile the module, and run it unless `compile_only`."""
    target, executors = setting.target_source, setting.executors
    if setting.compile_only:
        names = {e: f"compile_{'graph' if e == 'exported' else e}" for e in executors}
        helpers = [worker_source("gpu/compile_only.py", name) for name in sorted({*names.values()})]
        choices = ", ".join(f'"{executor}": {name}' for executor, name in names.items())
        return Runner(None, [f"{{{choices}}}[executor](mod, {target})"], helpers)
    made = f"relay.create_executor(executor, mod, tvm.device({target}), {target}).evaluate()"
    body = [f"function = {made}", setting.returning("function")]
    if "exported" not in executors:
        return Runner(ARGS, body)
    body[:0] = [
        'if executor == "exported":',
        f"    {setting.returning(f'exported(mod, {target})')}",
    ]
    return Runner(
        ARGS, body, [worker_source("relay/executors.py", "exported")], ["import tempfile"]
    )
