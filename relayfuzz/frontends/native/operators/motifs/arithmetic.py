"""Formulas that SimplifyExpr rewrites, or that TIR's simplifier meets once they are fused."""

from relayfuzz.frontends.native.operators.motifs.formulas import Formula
from relayfuzz.operators.draft import Draft, Motif, Tensor, invites
from relayfuzz.program.tensors import FLOATS, INTEGERS, NUMBERS, Dtypes

INDEX_LIKE = ("int32", "int64")
"""Most of TIR's simplification rules apply only to these dtypes."""

IDENTITIES = """
    x + 0; x * 1; x - 0; x / 1; 0 - x; x * 0; x + x; x - x; x * -1; (x + 0) * y; k * 1 + x
    x + zeros_like(y); x * ones_like(y); x - zeros_like(y); x / ones_like(y); zeros_like(y) - x
    max(x, zeros_like(y)); ones_like(x) + y; ones_like(x) * a; x < ones_like(y)
    (x + k) * m; (x + a) * b; x * k * m; x + k + m; x * a * b; x + a + b; (x * k + m) * a + b
    (x - k) * m; (x + k) * m + (x + k); k + m + x; x * (k * m)
"""
BINOMIALS = """
    x * x + x * y * 2 + y * y; x * y * 2 + x * x + y * y; x * x + y * y + x * y * -2
    x * x + x * y * (p + q) + y * y * (p * q); x * x * a + x * y * b + y * y * c
    x * x + x * y * 3 + y * y * 2; x * x * 4 + x * y * 4 + y * y; x * x + x * y + y * y
    x * x * 2 + x * y * 3 + y * y; x * x + x * y * 2 + y * z
"""
REALS = """
    y / sqrt(abs(x) + p); a / sqrt(x * x + p); sqrt(abs(x) + p) / n; x / n * n; x / p / q
    x ** 2; x ** 1; x ** 0; (abs(x) + p) ** 0.5; (abs(x) + p) ** -1; sqrt(x * x); log(exp(x))
    x * y + z; a + x * y; x + y - y; x - (x + y); x * sigmoid(x); floor(x / p) * p; x // p; x % p
"""
SUMS = """
    x - y + y; x - y + (y - z); x - y + (z - x); x * y + x; x * y + x * z; x * y - x; x - x * y
    x * y - x * z; x + (a - y); a - x - (b - y); x + y - (x + z); x - (y - z); x - y * a
    (x - y) * n; x * (a * y); x * a + x * b + y; (x + a) * b - x * b; -(-x); -(x - y); abs(-x)
"""
EXTREMES = """
    min(x, y - z) + z; max(x - z, y) + z; min(x, y + a) + -a; max(x + a, y) + -a
    min(x, y + z * a) + z * -a; max(x, y) + min(x, y); min(x, y) * max(x, y); min(x, y) - y
    x - max(x, y); min(x + y, z) - x; x - max(x + y, z); min(x, y) - min(y, x)
    min(x + a, y + a) - min(x, y); min(max(x, y), x); max(min(x, y), min(x, z))
    min(x + a, x + b); max(x + y, x + z); min(x - y, x - z); max(y - x, z - x); min(a - x, b)
    max(a - x, b); min(min(x, a), b); max(min(x, a), b); min(max(x, a), y); min(x * n, y * n)
    max(x * n, b); min(x * n, n * b); max(x * 0, b); min(x // n, y // n); max(x / n, y / n)
    min(x, x // p * p); max((x + (p - 1)) // p * p, x); min((x + (p - 1)) / p * p, x)
"""
QUOTIENTS = """
    (x + a) // n; (x + a) // p; (x - a) // p; (a - x) // p; (x + p * a) // p; x // p // q
    (x // p + a) // q; x * (p * q) // p; x * p // (p * q); (x * (p * q) + y) // p
    (x * p + y) // (p * q); (x * p + y % p) // (p * q); (x * p + y + z) // p; (x * a + b) // n
    min(x * (p * q), y) // p; max(y, x * p) // p; (x - x % p) // p; (x % 2 + 1) // 2
    x // p * p + x % p; x - x // n * n; x // n * n - x; x - (x + y) // p * p; x // 2 + x % 2
    x * q - x // p * (p * q); (x + a) // p - (x + b) // p; (x + a) // p - x // p
    (x + 1) // 2 - x % 2; (x % p + a) // p + x // p; (x - x % (p * q)) // p * p
    x * y // (abs(y) + 1); (x + (abs(y) + p)) // (abs(y) + p); x * (abs(y) + p) // (abs(y) + p)
    (x + a) / n; x / p / q; (x / p + a) / q; (x * (p * q) + y) / p; x * p / (p * q)
    x / n * n + mod(x, n); x - x / n * n; x - (x + y) / p * p; (x + a) / p - (x + b) / p
    (abs(x) * p + abs(y)) / p; (max(x, 0) + a) / p; min(x, 0) / n; min(x, -1) // n
"""
REMAINDERS = """
    (x + a) % n; x * a % n; (x * a + y) % p; (x + y * a) % p; (x * p + y % p) % (p * q)
    x % (p * q) % p; x % p % q; x % (p * q) // p; x // p % q; x // p % q * p + x % p; (a - x) % p
    (x + a) % 2 + x % 2; x % n + x * a; (x % p + a) % p; -x % p; (x % p - y % p) % p
    x % n // q; max(x % n, a); x % n < a; x * (abs(y) + p) % (abs(y) + p)
    mod(x + a, n); mod(x * (p * q), p); mod(x * p + y, p); mod(x + p * q, p); mod(x, -p)
    mod(mod(x, p * q), p); mod(x, p * q) / p; mod(x / p, q); mod(x, n) < a; mod(x, p) % q
"""
COMPARISONS = """
    x + y < x + z; x - y < x - z; x < x + z; x < x - z; x * n < y * n; x * n < a; a < x * n
    x * n <= a; x * p + y * p < a; x * p + y % p < p * a; x // p < a; a < x // p; x // n <= a
    x / p < a; a < x / p; x // p * p < x; (x + a) // p * p < x + y; x / p * p < x - y
    min(x, y) < z; z < max(x, y); a < x + b; a - x < b; x < a - y; x + a <= y + b; abs(x) < a
    x - a == b; a - x == b; x * y == 0; x * n == a; x == x; x != x; x + a != y; x % p == a
"""
LOGIC = """
    not (not x < y); not x <= y; not x == y; not (x < a or y < b); not (x < a and y >= b)
    x == y and x != y; x <= y and y < x; x < a and b < x; x <= a and a <= x; x < a or b < x
    x <= a or a + 1 <= x; x < a or a < x; x == a and x == b; x == a and x != b; x != a or x == b
    x < y or y < x; x < y or x == y; x < y and (y < z and x < z); x < y or not x < y
    x // p == a and x % p == q; x // p == a and x % p < q; x // p == a and q <= x % p
    x < a and x % p < q; x < p * a + q and x % p < q; x <= a and x % p <= q
"""
SELECTIONS = """
    where(x < y, x, y); where(x < a, y, y); where(x < y, x, z) - z; where(x < y, z, x) - z
    where(x < y, x, a) + where(x < y, z, b); min(where(x < a, y, z), where(x < a, z, x))
    where(x < a, min(x, a), max(x, b)); where(x < a, where(x < b, y, z), x); where(x == a, x, y)
    where(x > 0, x // p, x % p); where(x >= 0, x / p, mod(x, p)); where(x < 0, -x, x)
    where(x < y, a, b) * n; where(x < y, a, b) < c; where(x == y, x - y, x + y)
"""
BITS = """
    (x << 2) >> 2; (x >> 1) << 1; x >> 1 >> 2; (x & 7) >> 2; (x & a) < b; (x & 3) // p; x & 0
    (x >> 2) * 4 + (x & 3); x & x; x ^ x; x | ~x; ~(~x); (x & a) | (x & b); (x >> 1) % p
    max(x & a, b); (x >> 2) < a; ((x & 15) << 2) % p; x << 0; (x * 4 + 1) & 3; 1 << (x & 3)
"""


def formulas(table: str, *families: Dtypes) -> Motif:
    """Return a motif that builds one formula of the table, on a dtype from one of the families."""
    texts = table.strip().replace("\n", ";").split(";")

    @invites("SimplifyExpr", "FuseOps")
    def motif(d: Draft) -> Tensor:
        return Formula(d, d.rng.choice(families)).build(d.rng.choice(texts))

    return motif


MOTIFS = [
    *[formulas(IDENTITIES, NUMBERS)] * 2,
    formulas(BINOMIALS, FLOATS, NUMBERS),
    formulas(REALS, FLOATS),
    *(formulas(table, INDEX_LIKE, NUMBERS) for table in (SUMS, EXTREMES, COMPARISONS, SELECTIONS)),
    *(
        formulas(table, INDEX_LIKE, INDEX_LIKE, INTEGERS)
        for table in (QUOTIENTS, QUOTIENTS, REMAINDERS, LOGIC, BITS)
    ),
]
