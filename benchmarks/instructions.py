"""Count the instructions in the kernels' vector loops, for SSE and for an Apple M1. It runs on any machine.

    python benchmarks/instructions.py [FOLDER]

Each figure sums a kernel's innermost loops that use vectors, with no unrolling. FOLDER gets the assembly.
"""

import os
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest import mock

from measuring import SSE, print_row

TARGETS = {"SSE": ("x86_64-linux-gnu", "nehalem", SSE), "M1": ("aarch64-linux-gnu", "apple-m1", "+neon")}
VECTOR = re.compile(r"%xmm|\b[vq]\d")


def search_as_llvm_code(target):
    """Before it is optimised, with the choices that `jit.lanes` makes for that target."""
    from numba.core.codegen import JITCodeLibrary, JITCPUCodegen

    with mock.patch.object(JITCPUCodegen, "magic_tuple", return_value=target):
        from guesstree.builder.tables.complete import whole_table
    from guesstree.builder.tables.feedback import Query
    from guesstree.builder.tables.problem import Problem
    from guesstree.builder.workers.alarm import Alarm
    from guesstree.games import load_game
    from guesstree.ledger.positions import Position

    problem, stop, modules = Problem.of(load_game()), Alarm().flag, []
    table = whole_table(problem, stop)

    def keep(library):
        if library.name == "answer":
            modules.append(str(library._final_module))
            raise InterruptedError

    with mock.patch.object(JITCodeLibrary, "_optimize_final_module", keep):
        try:
            table.appraise(Query(Position.of(problem.answers, 6), problem.rules.tariff, stop))
        except InterruptedError:
            return modules[0]
    sys.exit("The search was not compiled afresh.")


def assembly_for(target):
    import llvmlite.binding as llvm

    triple, cpu, features = target
    code = search_as_llvm_code(target)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(triple).create_target_machine(cpu, features, opt=3)
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = triple, str(machine.target_data)
    for function in module.functions:
        if not function.is_declaration and b"alwaysinline" not in b" ".join(function.attributes):
            function.add_function_attribute("noinline")
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_unrolling = options.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return machine.emit_assembly(module)


def loop_instructions(assembly):
    counts = Counter()
    for name, body in re.findall(r"(?ms)^_ZN9guesstree(\w+?)B\d\S*:(.*?)^\.Lfunc_end", assembly):
        lines = [line for line in body.splitlines() if re.match(r"\.LBB|\t[a-z]", line)]
        labels = {line.split(":")[0]: place for place, line in enumerate(lines) if line.startswith(".")}
        jumps = [(labels.get(line.split()[-1], place), place) for place, line in enumerate(lines)]
        loops = [(first, last) for first, last in jumps if first < last]
        for first, last in loops:
            is_innermost = sum(first <= begin and end <= last for begin, end in loops) == 1
            if is_innermost and any(map(VECTOR.search, lines[first:last])):
                counts[re.split(r"\d+", name)[-1]] += sum(line.startswith("\t") for line in lines[first : last + 1])
    return counts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"], ProcessPoolExecutor(2) as pool:
        assemblies = dict(zip(TARGETS, pool.map(assembly_for, TARGETS.values()), strict=True))
    for folder in sys.argv[1:]:
        for name, assembly in assemblies.items():
            Path(folder, f"{name}.s").write_text(assembly)
    sse, m1 = map(loop_instructions, assemblies.values())
    print_row("Kernel", *TARGETS, "Ratio")
    for name in sorted(sse.keys() & m1.keys()):
        print_row(name, sse[name], m1[name], f"{m1[name] / sse[name]:.2f}")
