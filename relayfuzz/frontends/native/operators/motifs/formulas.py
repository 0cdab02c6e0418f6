"""Builds a formula, written as Python, into a program, now and then as a deliberate near miss.

| letters | stand for |
| x y z | tensors of one dtype |
| a b c | scalar constants |
| p q | positive scalar constants |
| n | a scalar constant of either sign, never zero |
| k m | constant tensors |

`/` and `mod` truncate on integers, while `//` and `%` round down. Any operator may be called by
name. Arithmetic on scalar constants alone is done here, so that TVM sees a single constant.
"""

import ast
import operator
from functools import cache

from relayfuzz.operators.draft import Draft, Rejected, Tensor, coin_flip
from relayfuzz.program.tensors import FLOATS, UNSIGNED, Dtypes, extremes

Term = Tensor | float

SYMBOLS: dict[type[ast.AST], str] = {
    ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide",
    ast.FloorDiv: "floor_divide", ast.Mod: "floor_mod", ast.Pow: "power",
    ast.LShift: "left_shift", ast.RShift: "right_shift", ast.BitAnd: "bitwise_and",
    ast.BitOr: "bitwise_or", ast.BitXor: "bitwise_xor", ast.Invert: "bitwise_not",
    ast.Lt: "less", ast.LtE: "less_equal", ast.Gt: "greater", ast.GtE: "greater_equal",
    ast.Eq: "equal", ast.NotEq: "not_equal", ast.USub: "negative",
    ast.And: "logical_and", ast.Or: "logical_or", ast.Not: "logical_not",
}  # fmt: skip
ALIASES = {"min": "minimum", "max": "maximum"}
FOLDED = {op: getattr(operator, op[:3]) for op in ("add", "subtract", "multiply", "negative")}

LOOKALIKES = (
    ("add", "subtract"),
    ("minimum", "maximum"),
    ("divide", "floor_divide"),
    ("mod", "floor_mod"),
    ("less", "less_equal", "greater", "greater_equal", "equal", "not_equal"),
    ("logical_and", "logical_or"),
)
SLIP = 0.06
"""This is the chance that an operator becomes a lookalike, or that a scalar is off by one."""


class Formula:
    def __init__(self, d: Draft, dtypes: Dtypes) -> None:
        self.d = d
        self.x = d.tensor(dtypes)
        self.terms: dict[str, Term] = {"x": self.x}

    def build(self, text: str) -> Tensor:
        return self.tensor(self.term(parse(text)))

    def term(self, node: ast.expr) -> Term:
        """Return the value of a subexpression. One that is written twice is built once."""
        text = ast.unparse(node)
        if text not in self.terms:
            self.terms[text] = self.new_term(node)
        return self.terms[text]

    def new_term(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(int() | float() as number):
                return number
            case ast.Name(letter):
                return self.letter(letter)
            case ast.Call(ast.Name(op), args):
                return self.apply(ALIASES.get(op, op), *args)
            case ast.BinOp(left, symbol, right) | ast.Compare(left, [symbol], [right]):
                return self.apply(SYMBOLS[type(symbol)], left, right)
            case ast.BoolOp(symbol, [left, right]):
                return self.apply(SYMBOLS[type(symbol)], left, right)
            case ast.UnaryOp(symbol, operand):
                return self.apply(SYMBOLS[type(symbol)], operand)
        raise SyntaxError(f"a formula cannot hold {ast.unparse(node)}")

    def letter(self, letter: str) -> Term:
        d, x = self.d, self.x
        if letter in "yz":
            return d.tensor_of_type(x.dtype, x.shape) if coin_flip(d, 0.8) else d.partner(x)
        if letter in "km":
            return d.weights(x.dtype, x.shape[d.rng.randint(0, x.rank) :])
        size = d.rng.choice([1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 10])
        if letter in "pq":
            return size
        sign = -1 if x.dtype not in UNSIGNED and coin_flip(d, 0.35) else 1
        scale = d.rng.choice([1, 0.5, 0.3]) if x.dtype in FLOATS else 1
        return 0 if letter != "n" and coin_flip(d, 0.08) else sign * size * scale

    def apply(self, op: str, *operands: ast.expr) -> Term:
        terms = [self.term(operand) for operand in operands]
        if op in FOLDED and not any(isinstance(term, Tensor) for term in terms):
            return FOLDED[op](*terms)  # type: ignore[no-any-return]
        if coin_flip(self.d, SLIP):
            op = self.d.rng.choice(next((ops for ops in LOOKALIKES if op in ops), (op,)))
        if op in ("add", "multiply", "minimum", "maximum") and coin_flip(self.d, 0.15):
            terms.reverse()
        return self.d.apply(op, *map(self.tensor, terms))

    def tensor(self, term: Term) -> Tensor:
        if isinstance(term, Tensor):
            return term
        number = term + coin_flip(self.d, SLIP)
        lowest, highest = extremes(self.x.dtype)
        if not lowest <= number <= highest:
            raise Rejected
        return self.d.constant(number, self.x.dtype)


@cache
def parse(text: str) -> ast.expr:
    return ast.parse(text.strip(), mode="eval").body
