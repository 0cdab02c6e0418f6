"""Relay's motifs for TIR's simplifier, which meets them on Relax once fused blocks are inlined."""

from relayfuzz.frontends.native.operators.motifs import arithmetic, chains
from relayfuzz.frontends.native.relax.sharing import shared_motif

MOTIFS = [
    *map(shared_motif, arithmetic.MOTIFS),
    *map(shared_motif, [chains.casts, chains.cast_in_arithmetic, chains.reindexing]),
    shared_motif(chains.twins, "EliminateCommonSubexpr"),
]
