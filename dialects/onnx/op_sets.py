"""Families of ops that rules, forms and rewrites treat alike."""


def _kinds(names: str) -> tuple[str, ...]:
    return tuple(names.split())


UNARY = _kinds(
    "Abs Acos Acosh Asin Asinh Atan Atanh BitwiseNot Ceil Celu Clip Cos Cosh Elu Erf Exp Expm1 "
    "Floor Gelu HardSigmoid HardSwish Identity LeakyRelu Log Log1p Mish Neg Not Reciprocal Relu "
    "Round Selu Shrink Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Swish Tan Tanh ThresholdedRelu"
)
ARITHMETIC = _kinds(
    "Add Sub Mul Div Pow Mod Max Min PRelu BitShift BitwiseAnd BitwiseOr BitwiseXor"
)
COMPARISONS = _kinds("Equal Less LessOrEqual Greater GreaterOrEqual")
LOGIC = _kinds("And Or Xor")
PREDICATES = _kinds("IsNaN IsInf")
CASTS = _kinds("Cast Retype")

BROADCASTING = (*ARITHMETIC, *COMPARISONS, *LOGIC, "Where")
ELEMENTWISE = (*UNARY, *PREDICATES, *CASTS, *BROADCASTING)
COMMUTATIVE = _kinds("Add And BitwiseAnd BitwiseOr BitwiseXor Equal Max Min Mul Or Xor")

REDUCTIONS = _kinds(
    "ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd "
    "ReduceSum ReduceSumSquare"
)
POOLS = _kinds("AveragePool LpPool MaxPool")
GLOBAL_POOLS = _kinds("GlobalAveragePool GlobalLpPool GlobalMaxPool")
RECURRENT = _kinds("GRU LSTM RNN")
RANDOM = _kinds(
    "Bernoulli Multinomial RandomNormal RandomNormalLike RandomUniform RandomUniformLike"
)
