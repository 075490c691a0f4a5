builtin.module {
  %0 = onnx.Input() {name = "x"} : u8[5] loc("input"("x"))
  onnx.Output(%0) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i64[2, 3] loc("input"("x"))
  onnx.Output(%0) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 3] loc("input"("x"))
  onnx.Output(%0) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : bool[4, 4] loc("input"("x"))
  onnx.Output(%0) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[] loc("input"("x"))
  %1 = onnx.Exp(%0) : f32[] loc("Exp"("Exp_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "n1"} : f32[5] loc("input"("n1"))
  %1 = onnx.Erf(%0) : f32[5] loc("Erf"("n2"))
  onnx.Output(%1) {name = "n2"} loc("output"("n2"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[5] loc("input"("x"))
  %1 = onnx.Tanh(%0) : f32[5] loc("Tanh"("Tanh_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[5] loc("input"("x"))
  %1 = onnx.Relu(%0) : f32[5] loc("Relu"("Relu_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : u8[2, 3] loc("input"("x"))
  %1 = onnx.Neg(%0) : u8[2, 3] loc("Neg"("Neg_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.RandomUniform() {dtype = 1, high = 1.0, low = 0.0, shape = [2]} : f32[2] loc("RandomUniform"("y0"))
  onnx.Output(%0) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2] loc("input"("x"))
  %1 = onnx.Abs(%0) : f32[3, 2] loc("Abs"("Abs_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i32[3, 2] loc("input"("x"))
  %1 = onnx.Abs(%0) : i32[3, 2] loc("Abs"("Abs_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2] loc("input"("x"))
  %1 = onnx.Det(%0) : f32[3] loc("Det"("Det_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 8] loc("input"("x"))
  %1 = onnx.Log(%0) : f32[3, 8] loc("Log"("Log_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[6] loc("input"("x"))
  %1 = onnx.IsNaN(%0) : bool[6] loc("IsNaN"("IsNaN_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f16[2, 3] loc("input"("x"))
  %1 = onnx.Tanh(%0) : f16[2, 3] loc("Tanh"("Tanh_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[5, 5] loc("input"("x"))
  %1 = onnx.Asin(%0) : f32[5, 5] loc("Asin"("Asin_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 6] loc("input"("x"))
  %1 = onnx.Cosh(%0) : f32[2, 6] loc("Cosh"("Cosh_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 6] loc("input"("x"))
  %1 = onnx.Sinh(%0) : f32[2, 6] loc("Sinh"("Sinh_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[5, 2] loc("input"("x"))
  %1 = onnx.Sign(%0) : f32[5, 2] loc("Sign"("Sign_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2] loc("input"("x"))
  %1 = onnx.Ceil(%0) : f32[3, 2] loc("Ceil"("Ceil_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[5, 5] loc("input"("x"))
  %1 = onnx.Sqrt(%0) : f32[5, 5] loc("Sqrt"("Sqrt_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : bool[1, 16] loc("input"("x"))
  %1 = onnx.Not(%0) : bool[1, 16] loc("Not"("Not_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3] loc("input"("x"))
  %1 = onnx.Expm1(%0) : f32[2, 3] loc("Expm1"("Expm1_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3] loc("input"("x"))
  %1 = onnx.Log1p(%0) : f32[2, 3] loc("Log1p"("Log1p_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 8] loc("input"("x"))
  %1 = onnx.Sin(%0) : f32[3, 2, 8] loc("Sin"("Sin_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5] loc("input"("x"))
  %1 = onnx.Tan(%0) : f32[3, 4, 5] loc("Tan"("Tan_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 4] loc("input"("x"))
  %1 = onnx.Round(%0) : f32[2, 4] loc("Round"("Round_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 12] loc("input"("x"))
  %1 = onnx.Floor(%0) : f32[2, 12] loc("Floor"("Floor_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : i64[1] loc("input"("x0"))
  %1 = onnx.BitwiseNot(%0) : i64[1] loc("BitwiseNot"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 5] loc("input"("x"))
  %1 = onnx.Mish(%0) : f32[1, 8, 5] loc("Mish"("Mish_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5] loc("input"("x"))
  %1 = onnx.Atan(%0) : f32[3, 4, 5] loc("Atan"("Atan_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[4, 3, 2] loc("input"("x"))
  %1 = onnx.Acos(%0) : f32[4, 3, 2] loc("Acos"("Acos_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 8] loc("input"("x"))
  %1 = onnx.Sigmoid(%0) : f32[2, 8] loc("Sigmoid"("Sigmoid_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5] loc("input"("x"))
  %1 = onnx.Asinh(%0) : f32[3, 4, 5] loc("Asinh"("Asinh_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5] loc("input"("x"))
  %1 = onnx.Acosh(%0) : f32[3, 4, 5] loc("Acosh"("Acosh_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[4, 3, 2] loc("input"("x"))
  %1 = onnx.Atanh(%0) : f32[4, 3, 2] loc("Atanh"("Atanh_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3] loc("input"("x"))
  %1 = onnx.Swish(%0) {alpha = 1.0} : f32[3] loc("Swish"("Swish_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 6] loc("input"("x"))
  %1 = onnx.Softsign(%0) : f32[1, 6] loc("Softsign"("Softsign_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[n] loc("input"("x"))
  %1 = onnx.Dims() {values = [dim<n>]} : i64[1] loc("Gather"("Gather_t5"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5] loc("input"("x"))
  %1 = onnx.Elu(%0) {alpha = 2.0} : f32[3, 4, 5] loc("Elu"("Elu_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 2] loc("input"("x"))
  %1 = onnx.Softplus(%0) : f32[2, 2, 2] loc("Softplus"("Softplus_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i32[2, 3] loc("input"("x"))
  %1 = onnx.Cast(%0) {to = element<u8>} : u8[2, 3] loc("Cast"("Cast_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i32[2, 3] loc("input"("x"))
  %1 = onnx.Cast(%0) {to = element<i8>} : i8[2, 3] loc("Cast"("Cast_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 1] loc("input"("x"))
  %1 = onnx.Tile(%0) {repeats = [1, 4]} : f32[3, 4] loc("Tile"("Tile_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i64[2, 3] loc("input"("x"))
  %1 = onnx.Reshape(%0) {shape = [6]} : i64[6] loc("Reshape"("Reshape_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i32[2, 3] loc("input"("x"))
  %1 = onnx.Cast(%0) {to = element<u32>} : u32[2, 3] loc("Cast"("Cast_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 6] loc("input"("x"))
  %1 = onnx.Softmax(%0) {axis = 0} : f32[2, 6] loc("Softmax"("Softmax_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[4, 4] loc("input"("x"))
  %1 = onnx.Hardmax(%0) {axis = 1} : f32[4, 4] loc("Hardmax"("Hardmax_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 5] loc("input"("x"))
  %1 = onnx.HardSwish(%0) : f32[1, 4, 5] loc("HardSwish"("HardSwish_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Cast(%0) {to = element<bf16>} : bf16[2, 3] loc("Cast"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3] loc("input"("x"))
  %1 = onnx.Retype(%0) {to = element<f64>} : f64[2, 3] loc("Cast"("Cast_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1] loc("input"("x"))
  %1 = onnx.Expand(%0) {shape = [40, 1]} : f32[40, 1] loc("Expand"("Expand_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3] loc("input"("x"))
  %1 = onnx.Clip(%0) {max = 1.0, min = 0.0} : f32[2, 3] loc("Clip"("Clip_t3"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.ReduceL1(%0) {axes = [0, 1]} : f32[1, 1] loc("ReduceL1"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 1] loc("input"("x"))
  %1 = onnx.Reciprocal(%0) : f32[2, 3, 1] loc("Reciprocal"("Reciprocal_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2] loc("input"("x"))
  %1 = onnx.ReduceL2(%0) {axes = [1]} : f32[3, 1] loc("ReduceL2"("ReduceL2_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 2, 8] loc("input"("x"))
  %1 = onnx.Celu(%0) {alpha = 1.0} : f32[1, 3, 2, 8] loc("Celu"("Celu_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[5] loc("input"("x"))
  %1 = onnx.Shrink(%0) {bias = 0.0, lambd = 1.5} : f32[5] loc("Shrink"("Shrink_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.ReduceProd(%0) {axes = [0, 1]} : f32[1, 1] loc("ReduceProd"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4] loc("input"("x"))
  %1 = onnx.Trilu(%0) {k = 1, upper = 1} : f32[2, 3, 4] loc("Trilu"("Trilu_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2] loc("input"("x"))
  %1 = onnx.ReduceSum(%0) {axes = [1]} : f32[3, 1] loc("ReduceSum"("ReduceSum_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5] loc("input"("x"))
  %1 = onnx.Gelu(%0) {approximate = "none"} : f32[3, 4, 5] loc("Gelu"("Gelu_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2] loc("input"("x"))
  %1 = onnx.LogSoftmax(%0) {axis = 1} : f32[3, 2] loc("LogSoftmax"("LogSoftmax_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[1, 2, 3, 3] loc("input"("x0"))
  %1 = onnx.GlobalMaxPool(%0) : f32[1, 2, 1, 1] loc("GlobalMaxPool"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[6, 2] loc("input"("x"))
  %1 = onnx.LeakyRelu(%0) {alpha = -1.0} : f32[6, 2] loc("LeakyRelu"("LeakyRelu_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 8] loc("input"("x"))
  %1 = onnx.Transpose(%0) {perm = [1, 0]} : f32[8, 3] loc("Transpose"("Transpose_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 6] loc("input"("x"))
  %1 = onnx.ReduceMean(%0) {axes = [1]} : f32[1, 1] loc("ReduceMean"("ReduceMean_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.ReduceLogSum(%0) {axes = [0, 1]} : f32[1, 1] loc("ReduceLogSum"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : u8[3, 2, 2] loc("input"("x"))
  %1 = onnx.ReduceMin(%0) {axes = [1]} : u8[3, 1, 2] loc("ReduceMin"("ReduceMin_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5] loc("input"("x"))
  %1 = onnx.Selu(%0) {alpha = 2.0, gamma = 3.0} : f32[3, 4, 5] loc("Selu"("Selu_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2] loc("input"("x"))
  %1 = onnx.ReduceMax(%0) {axes = [1]} : f32[3, 1, 2] loc("ReduceMax"("ReduceMax_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[1, 2, 3, 3] loc("input"("x0"))
  %1 = onnx.GlobalLpPool(%0) {p = 2} : f32[1, 2, 1, 1] loc("GlobalLpPool"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[12] loc("input"("x"))
  %1 = onnx.Pad(%0) {mode = "edge", pads = [0, 2], value = 0.0} : f32[14] loc("Pad"("Pad_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[6] loc("input"("x"))
  %1, %2 = onnx.TopK(%0) {axis = 0, k = 4, largest = 0} : f32[4], i64[4] loc("TopK"("TopK_t3"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.ReduceSumSquare(%0) {axes = [0, 1]} : f32[1, 1] loc("ReduceSumSquare"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[6] loc("input"("x"))
  %1 = onnx.IsInf(%0) {detect_negative = 1, detect_positive = 1} : bool[6] loc("IsInf"("IsInf_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[n] loc("input"("x"))
  %1 = onnx.Range() {delta = 2, limit = dim<2*n + 1>, start = 1} : i64[n] loc("Range"("Range_t17"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Multinomial(%0) {dtype = 6, sample_size = 1} : i32[2, 1] loc("Multinomial"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 6] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[1, 0, 9], []>} : f32[1, 0, 9] loc("Slice"("Slice_t7"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 3] loc("input"("x"))
  %1 = onnx.Slice(%0) {axis = 1, end = 3, start = 0, step = 2} : f32[3, 2] loc("Slice"("Slice_t5"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[4, 2] loc("input"("x"))
  %1 = onnx.CumSum(%0) {axis = 1, exclusive = 0, reverse = 1} : f32[4, 2] loc("CumSum"("CumSum_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 3] loc("input"("x"))
  %1 = onnx.ReduceLogSumExp(%0) {axes = [0]} : f32[1, 3] loc("ReduceLogSumExp"("ReduceLogSumExp_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 1] loc("input"("x"))
  %1 = onnx.ArgMin(%0) {axis = 0, select_last_index = 1} : i64[1, 8, 1] loc("ArgMin"("ArgMin_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 1] loc("input"("x"))
  %1 = onnx.ArgMax(%0) {axis = 0, select_last_index = 1} : i64[1, 8, 1] loc("ArgMax"("ArgMax_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3] loc("input"("x"))
  %1 = onnx.Pad(%0) {mode = "reflect", pads = [0, 1, 0, 1], value = 0.0} : f32[2, 5] loc("Pad"("Pad_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 6, 10, 2] loc("input"("x"))
  %1 = onnx.DFT(%0) {axis = 1, inverse = 1, onesided = 1} : f32[1, 10, 10, 1] loc("DFT"("DFT_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 6] loc("input"("x"))
  %1 = onnx.Pad(%0) {mode = "constant", pads = [1, 0, 1, 0], value = 1.5} : f32[3, 6] loc("Pad"("Pad_t3"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : u8[2] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : u8[2] loc("input"("w"))
  %2 = onnx.Add(%0, %1) : u8[2] loc("Add"("Add_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 5] loc("input"("x"))
  %1 = onnx.ThresholdedRelu(%0) {alpha = 1.0} : f32[3, 4, 5] loc("ThresholdedRelu"("ThresholdedRelu_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[8] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[1] loc("input"("w"))
  %2 = onnx.Min(%0, %1) : f32[8] loc("Min"("Min_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 3] loc("input"("x"))
  %1 = onnx.LpNormalization(%0) {axis = 2, p = 1} : f32[2, 2, 3] loc("LpNormalization"("LpNormalization_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 5, 3, 4] loc("input"("x"))
  %1 = onnx.LRN(%0) {alpha = 0.5, beta = 0.75, bias = 1.0, size = 3} : f32[2, 5, 3, 4] loc("LRN"("LRN_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3] loc("input"("x"))
  %1 = onnx.Relu(%0) : f32[2, 3] loc("Relu"("body"))
  %2 = onnx.NonZero(%1) : i64[2, _n0] loc("NonZero"("tail"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 5, 5] loc("input"("x"))
  %1 = onnx.Col2Im(%0) {block_shape = [1, 5], image_shape = [5, 5]} : f32[1, 1, 5, 5] loc("Col2Im"("Col2Im_t3"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[] loc("input"("w"))
  %2 = onnx.Mul(%0, %1) : f32[2, 3] loc("Mul"("Mul_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : bool[1] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : bool[1] loc("input"("x1"))
  %2 = onnx.Xor(%0, %1) : bool[1] loc("Xor"("y0"))
  onnx.Output(%2) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[3] loc("input"("w"))
  %2 = onnx.Pow(%0, %1) : f32[2, 3] loc("Pow"("Pow_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.RandomNormalLike(%0) {mean = 0.0, scale = 1.0, seed = 1.0} : f32[2, 3] loc("RandomNormalLike"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 6] loc("input"("x"))
  %1 = onnx.HardSigmoid(%0) {alpha = 0.1666666716337204, beta = 1.0} : f32[1, 6] loc("HardSigmoid"("HardSigmoid_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
  %2 = onnx.Sub(%1, %0) : f32[2, 3] loc("Sub"("Sub_t2"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[8, 1] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[], [5.0]>} : f32[]
  %2 = onnx.Div(%0, %1) : f32[8, 1] loc("Div"("Div_t2"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i32[2, 3] loc("input"("x"))
  %1 = onnx.Input() {name = "z"} : i32[2, 3] loc("input"("z"))
  %2 = onnx.Max(%0, %1) : i32[2, 3] loc("Max"("Max_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i64[2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
  %2 = onnx.Less(%0, %1) : bool[2, 3] loc("Less"("Less_t2"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[6] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[6] loc("input"("w"))
  %2 = onnx.Mod(%0, %1) {fmod = 1} : f32[6] loc("Mod"("Mod_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 2, 3] loc("input"("x"))
  %1 = onnx.DepthToSpace(%0) {blocksize = 2, mode = "CRD"} : f32[1, 2, 4, 6] loc("DepthToSpace"("DepthToSpace_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 4, 6] loc("input"("x"))
  %1 = onnx.SpaceToDepth(%0) {blocksize = 2, mode = "CRD"} : f32[1, 8, 2, 3] loc("SpaceToDepth"("SpaceToDepth_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i64[2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
  %2 = onnx.Equal(%0, %1) : bool[2, 3] loc("Equal"("Equal_t2"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 3] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[3] loc("input"("w"))
  %2 = onnx.MatMul(%1, %0) : f32[3] loc("MatMul"("MatMul_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 3] loc("input"("x"))
  %1 = onnx.AffineGrid(%0) {align_corners = 0, size = [2, 3, 5, 6]} : f32[2, 5, 6, 2] loc("AffineGrid"("AffineGrid_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : i64[1] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : i64[1] loc("input"("x1"))
  %2 = onnx.BitwiseAnd(%0, %1) : i64[1] loc("BitwiseAnd"("y0"))
  onnx.Output(%2) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4, 5] loc("input"("x"))
  %1 = onnx.CenterCropPad(%0) {axes = [2, -1], shape = [7, 2]} : f32[2, 3, 7, 2] loc("CenterCropPad"("CenterCropPad_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Cast(%0) {round_mode = "up", saturate = 1, to = element<float8_e4m3fn>} : float8_e4m3fn[2, 3] loc("Cast"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[8, 2, 2] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[1] loc("input"("w"))
  %2 = onnx.PRelu(%0, %1) : f32[8, 2, 2] loc("PRelu"("PRelu_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i64[2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
  %2 = onnx.Greater(%0, %1) : bool[2, 3] loc("Greater"("Greater_t2"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : i64[2] loc("input"("x1"))
  %2 = onnx.DynamicExpand(%0, %1) : f32[2, 3] loc("Expand"("y0"))
  onnx.Output(%2) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : i64[2] loc("input"("x1"))
  %2 = onnx.DynamicTile(%0, %1) : f32[_n0, _n1] loc("Tile"("y0"))
  onnx.Output(%2) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[4] loc("input"("x0"))
  %1, %2 = onnx.Unique(%0) {sorted = 1} : f32[_n0], i64[_n1] loc("Unique"("y0"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
  onnx.Output(%2) {name = "y1"} loc("output"("y1"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : i64[1] loc("input"("w"))
  %2 = onnx.Gather(%0, %1) {axis = 1} : f32[3, 1] loc("Gather"("Gather_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : i64[] loc("input"("x1"))
  %2 = onnx.DynamicTrilu(%0, %1) {upper = 1} : f32[2, 3] loc("Trilu"("y0"))
  onnx.Output(%2) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 32] loc("input"("x"))
  %1 = onnx.LpPool(%0) {dilations = [1], kernel_shape = [2], p = 3, pads = [0, 0], strides = [1]} : f32[1, 3, 31] loc("LpPool"("LpPool_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[], [5.0]>} : f32[]
  %2 = onnx.LessOrEqual(%0, %1) : bool[3, 2, 2] loc("LessOrEqual"("LessOrEqual_t2"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : u8[2, 3] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : u8[3] loc("input"("w"))
  %2 = onnx.BitShift(%0, %1) {direction = "LEFT"} : u8[2, 3] loc("BitShift"("BitShift_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 9] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 1] loc("input"("w"))
  %2 = onnx.Concat(%0, %1) {axis = 2} : f32[1, 1, 10] loc("Concat"("Concat_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : i64[4] loc("input"("x1"))
  %2 = onnx.DynamicPad(%0, %1) {mode = "constant"} : f32[_n0, _n1] loc("Pad"("y0"))
  onnx.Output(%2) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "n1"} : f32[4, 5, 5] loc("input"("n1"))
  %1 = onnx.MaxPool(%0) {dilations = [1], kernel_shape = [5], pads = [2, 2], storage_order = 0, strides = [3]} : f32[4, 5, 2] loc("MaxPool"("n2"))
  onnx.Output(%1) {name = "n2"} loc("output"("n2"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : i64[2] loc("input"("x1"))
  %2 = onnx.DynamicReshape(%0, %1) {allowzero = 0} : f32[_n0, _n1] loc("Reshape"("y0"))
  onnx.Output(%2) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[5000, 5000] loc("input"("x"))
  %1 = onnx.Input() {name = "i"} : i64[3, 2] loc("input"("i"))
  %2 = onnx.GatherND(%0, %1) {batch_dims = 0} : f32[3] loc("GatherND"("GatherND_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : i64[] loc("input"("x1"))
  %2 = onnx.DynamicCumSum(%0, %1) {exclusive = 0, reverse = 0} : f32[2, 3] loc("CumSum"("y0"))
  onnx.Output(%2) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 12, 1] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[4] loc("input"("w"))
  %2 = onnx.STFT(%0, %1) {frame_step = 2, onesided = 1} : f32[2, 5, 3, 2] loc("STFT"("STFT_t2"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : i64[2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[2], [-0.6, -0.4]>} : f32[2]
  %2 = onnx.OneHot(%0, %1) {axis = 1, depth = 2} : f32[2, 2, 3] loc("OneHot"("OneHot_t3"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 4] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : i64[2, 3] loc("input"("w"))
  %2 = onnx.GatherElements(%0, %1) {axis = 1} : f32[2, 3] loc("GatherElements"("GatherElements_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[2, 5, 4] loc("input"("w"))
  %2 = onnx.Einsum(%0, %1) {equation = "bik,bjk->bij"} : f32[2, 3, 5] loc("Einsum"("Einsum_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[5, 5] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[8, 5] loc("input"("w"))
  %2 = onnx.Gemm(%0, %1) {alpha = 0.5, beta = 2.0, transA = 0, transB = 1} : f32[5, 8] loc("Gemm"("Gemm_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 3] loc("input"("x"))
  %1 = onnx.AveragePool(%0) {count_include_pad = 0, dilations = [1], kernel_shape = [2], pads = [0, 0], strides = [3]} : f32[1, 8, 1] loc("AveragePool"("AveragePool_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 5] loc("input"("x"))
  %1 = onnx.MeanVarianceNormalization(%0) {axes = [0, 2, 3], epsilon = 9.999999717180685e-10} : f32[2, 4, 3, 5] loc("MeanVarianceNormalization"("MeanVarianceNormalization_t1"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[4, 4] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<i64[4], [0, 2, 3, 4]>} : i64[4]
  %2 = onnx.ReverseSequence(%0, %1) {batch_axis = 0, time_axis = 1} : f32[4, 4] loc("ReverseSequence"("ReverseSequence_t2"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 2, 2] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : i64[1, 2, 2, 2] loc("input"("w"))
  %2 = onnx.MaxUnpool(%0, %1) {kernel_shape = [2, 2], strides = [2, 2]} : f32[1, 2, 4, 4] loc("MaxUnpool"("MaxUnpool_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 5, 6] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[3, 5] loc("input"("w"))
  %2 = onnx.MaxRoiPool(%0, %1) {pooled_shape = [2, 3], spatial_scale = 1.0} : f32[3, 3, 2, 3] loc("MaxRoiPool"("MaxRoiPool_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 2, n] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : i64[1, 2, 2, 2] loc("input"("w"))
  %2 = onnx.MaxUnpool(%0, %1) {kernel_shape = [2, 2], strides = [2, 2]} : f32[1, 2, 4, 2*n] loc("MaxUnpool"("MaxUnpool_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : bool[1, 3, 4] loc("input"("w"))
  %2 = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
  %3 = onnx.Where(%1, %2, %0) : f32[2, 3, 4] loc("Where"("Where_t2"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : i64[] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : i64[] loc("input"("x1"))
  %2 = onnx.Constant() {value = dense<i64[], [1]>} : i64[]
  %3 = onnx.DynamicRange(%0, %1, %2) {stash_type = 1} : i64[_n0] loc("Range"("y0"))
  onnx.Output(%3) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 1, 1] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 1, 5] loc("input"("w"))
  %2 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 2, pads = [0, 2, 0, 2], strides = [2, 2]} : f32[2, 2, 1, 1] loc("Conv"("Conv_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 2] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 4, 2] loc("input"("w"))
  %2 = onnx.GridSample(%0, %1) {align_corners = 0, mode = "linear", padding_mode = "zeros"} : f32[1, 1, 2, 4] loc("GridSample"("GridSample_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 2] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 4, 2] loc("input"("w"))
  %2 = onnx.GridSample(%0, %1) {align_corners = 1, mode = "nearest", padding_mode = "zeros"} : f32[1, 1, 2, 4] loc("GridSample"("GridSample_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 4] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : i64[2, 3] loc("input"("w"))
  %2 = onnx.Input() {name = "v"} : f32[2] loc("input"("v"))
  %3 = onnx.ScatterND(%0, %1, %2) {reduction = "none"} : f32[3, 2, 4] loc("ScatterND"("ScatterND_t1"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4] loc("input"("x"))
  %1, %2, %3 = onnx.DynamicQuantizeLinear(%0) : u8[3, 4], f32[], u8[] loc("DynamicQuantizeLinear"("DynamicQuantizeLinear_t1"))
  onnx.Output(%1) {name = "y0"} loc("output"("y0"))
  onnx.Output(%2) {name = "y1"} loc("output"("y1"))
  onnx.Output(%3) {name = "y2"} loc("output"("y2"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[4], [-1.0, -1.4, -1.7, 2.0]>} : f32[4]
  %2 = onnx.RMSNormalization(%0, %1) {axis = 1, epsilon = 9.999999747378752e-06, stash_type = 1} : f32[3, 4] loc("RMSNormalization"("RMSNormalization_t2"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : i64[1] loc("input"("x1"))
  %2, %3 = onnx.DynamicTopK(%0, %1) {axis = -1, largest = 1, sorted = 1} : f32[_n0, _n1], i64[_n2, _n3] loc("TopK"("y0"))
  onnx.Output(%2) {name = "y0"} loc("output"("y0"))
  onnx.Output(%3) {name = "y1"} loc("output"("y1"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 5, 3] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 3] loc("input"("w"))
  %2 = onnx.Input() {name = "v"} : i64[2] loc("input"("v"))
  %3 = onnx.TensorScatter(%0, %1, %2) {axis = 1, mode = "linear"} : f32[2, 5, 3] loc("TensorScatter"("TensorScatter_t1"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[4], [0.2, 1.4, 0.8, 0.5]>} : f32[4]
  %2 = onnx.LayerNormalization(%0, %1) {axis = 3, epsilon = 9.999999747378752e-06, stash_type = 1} : f32[2, 4, 3, 4] loc("LayerNormalization"("LayerNormalization_t2"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 4] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : i64[2, 3] loc("input"("w"))
  %2 = onnx.Input() {name = "v"} : f32[2, 3] loc("input"("v"))
  %3 = onnx.ScatterElements(%0, %1, %2) {axis = 1, reduction = "add"} : f32[2, 4] loc("ScatterElements"("ScatterElements_t1"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 4] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[2, 3] loc("input"("w"))
  %2 = onnx.Input() {name = "v"} : i64[2, 3] loc("input"("v"))
  %3 = onnx.ScatterElements(%0, %2, %1) {axis = 1, reduction = "none"} : f32[2, 4] loc("ScatterElements"("ScatterElements_t1"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : u8[5] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[], [0.05]>} : f32[]
  %2 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %3 = onnx.DequantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0} : f32[5] loc("DequantizeLinear"("DequantizeLinear_t3"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[2, 3] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : i64[1] loc("input"("x1"))
  %2 = onnx.Input() {name = "x2"} : i64[1] loc("input"("x2"))
  %3 = onnx.Constant() {value = dense<i64[1], [1]>} : i64[1]
  %4 = onnx.DynamicSlice(%0, %1, %2, %3) : f32[2, _n0] loc("Slice"("y0"))
  onnx.Output(%4) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 3] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 2, 2] loc("input"("w"))
  %2 = onnx.ConvTranspose(%0, %1) {dilations = [2, 2], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 5, 5] loc("ConvTranspose"("ConvTranspose_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : u8[2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<u8[3, 4], [2, 229, 149, 116, 61, 30, 180, 26, 79, 130, 16, 182]>} : u8[3, 4]
  %2 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %3 = onnx.MatMulInteger(%0, %1, %2) : i32[2, 4] loc("MatMulInteger"("MatMulInteger_t3"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 4, 4] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[2], [0.5, 2.0]>} : f32[2]
  %2 = onnx.Tanh(%0) : f32[1, 2, 4, 4] loc("Tanh"("Tanh_t2"))
  %3 = onnx.BatchNormalization(%2, %1, %1, %1, %1) {epsilon = 0.125} : f32[1, 2, 4, 4] loc("BatchNormalization"("BatchNormalization_t4"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[7] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Constant() {value = dense<u8[], [9]>} : u8[]
  %3 = onnx.QuantizeLinear(%0, %1, %2) {axis = 1, block_size = 0, output_dtype = 0, precision = 0, saturate = 1} : u8[7] loc("QuantizeLinear"("QuantizeLinear_t3"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 5] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[4] loc("input"("w"))
  %2 = onnx.Input() {name = "v"} : f32[4] loc("input"("v"))
  %3 = onnx.InstanceNormalization(%0, %1, %2) {epsilon = 9.999999747378752e-06} : f32[2, 4, 3, 5] loc("InstanceNormalization"("InstanceNormalization_t1"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : bool[] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[3] loc("input"("w"))
  %2 = onnx.If(%0) ({
    %3 = onnx.Abs(%1) : f32[3] loc("Abs"("Abs_t4"))
    onnx.Output(%3) loc("If"("If_t1"))
  }, {
    %4 = onnx.Log(%1) : f32[3] loc("Log"("Log_t7"))
    onnx.Output(%4) loc("If"("If_t1"))
  }) : f32[3] loc("If"("If_t1"))
  onnx.Output(%2) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4] loc("input"("x"))
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "asymmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "floor", roi = [], scales = [1.0, 1.0, 0.5, 1.0], sizes = [1, 1, 1, 4]} : f32[1, 1, 1, 4] loc("Resize"("Resize_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x0"} : f32[1, 3, 4] loc("input"("x0"))
  %1 = onnx.Input() {name = "x1"} : f32[1, 1, 3] loc("input"("x1"))
  %2 = onnx.Constant() {value = dense<i64[1], [2]>} : i64[1]
  %3 = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
  %4 = onnx.NonMaxSuppression(%0, %1, %2, %3) {center_point_box = 0} : i64[_n0, 3] loc("NonMaxSuppression"("y0"))
  onnx.Output(%4) {name = "y0"} loc("output"("y0"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 8, 4, 2] loc("input"("x"))
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "align_corners", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "cubic", nearest_mode = "floor", roi = [], scales = [1.0, 1.0, 1.0, 0.5], sizes = [2, 8, 4, 1]} : f32[2, 8, 4, 1] loc("Resize"("Resize_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4, 5] loc("input"("x"))
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "half_pixel", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 0.5], sizes = [2, 3, 8, 2]} : f32[2, 3, 8, 2] loc("Resize"("Resize_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 3, 2] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 3, 2] loc("input"("w"))
  %2 = onnx.Input() {name = "v"} : f32[1, 2, 3, 2] loc("input"("v"))
  %3 = onnx.Attention(%0, %1, %2) {is_causal = 1, left_window_size = -1, qk_matmul_output_mode = 0, right_window_size = -1, softcap = 0.0} : f32[1, 4, 3, 2] loc("Attention"("Attention_t1"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 2, 2] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[4], [-1.6, -0.2, -0.9, 0.4]>} : f32[4]
  %2 = onnx.Constant() {value = dense<f32[4], [-0.5, -1.2, -0.1, 0.4]>} : f32[4]
  %3 = onnx.GroupNormalization(%0, %1, %2) {epsilon = 0.009999999776482582, num_groups = 2, stash_type = 1} : f32[3, 4, 2, 2] loc("GroupNormalization"("GroupNormalization_t3"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[5, 2], [-0.9, 1.5, -0.6, -1.1, -1.2, 0.2, 0.4, 1.2, 0.9, -0.7]>} : f32[5, 2]
  %2 = onnx.Constant() {value = dense<i64[1, 3], [4, 0, 2]>} : i64[1, 3]
  %3 = onnx.RotaryEmbedding(%0, %1, %1, %2) {interleaved = 0, rotary_embedding_dim = 0} : f32[1, 2, 3, 4] loc("RotaryEmbedding"("RotaryEmbedding_t3"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 2] loc("input"("x"))
  %1 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "half_pixel_symmetric", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "linear", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.299999952316284, 1.0], sizes = [1, 1, 4, 2]} : f32[1, 1, 4, 2] loc("Resize"("Resize_t2"))
  onnx.Output(%1) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 5, 6] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[3, 4] loc("input"("w"))
  %2 = onnx.Input() {name = "v"} : i64[3] loc("input"("v"))
  %3 = onnx.RoiAlign(%0, %1, %2) {coordinate_transformation_mode = "half_pixel", mode = "avg", output_height = 2, output_width = 3, sampling_ratio = 2, spatial_scale = 1.0} : f32[3, 3, 2, 3] loc("RoiAlign"("RoiAlign_t1"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 5, 6] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[2, 8, 4, 5] loc("input"("w"))
  %2 = onnx.Constant() {value = dense<f32[2, 3, 2, 2], [-1.6, -1.9, -0.1, -0.5, 0.4, -1.3, 0.1, 1.1, -0.5, 0.1, -0.6, -0.1, -0.1, 0.2, -0.7, -0.2, 0.3, -0.8, -0.3, 0.7, -1.6, -0.1, 0.3, 1.0]>} : f32[2, 3, 2, 2]
  %3 = onnx.DeformConv(%0, %2, %1) {group = 1, offset_group = 1} : f32[2, 2, 4, 5] loc("DeformConv"("DeformConv_t2"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : u8[2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[], [0.05]>} : f32[]
  %2 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %3 = onnx.Constant() {value = dense<u8[3, 4], [2, 229, 149, 116, 61, 30, 180, 26, 79, 130, 16, 182]>} : u8[3, 4]
  %4 = onnx.Constant() {value = dense<f32[], [0.7]>} : f32[]
  %5 = onnx.QLinearMatMul(%0, %1, %2, %3, %1, %2, %4, %2) : u8[2, 4] loc("QLinearMatMul"("QLinearMatMul_t5"))
  onnx.Output(%5) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[1, 2, 3], [-0.2, 0.3, -0.9, -0.2, -0.7, -0.8]>} : f32[1, 2, 3]
  %2 = onnx.Constant() {value = dense<f32[1, 2, 2], [-0.9, 0.7, -0.3, -0.2]>} : f32[1, 2, 2]
  %3, %4 = onnx.RNN(%0, %1, %2) {activations = ["Tanh"], direction = "reverse", hidden_size = 2} : f32[3, 1, 2, 2], f32[1, 2, 2] loc("RNN"("RNN_t3"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
  onnx.Output(%4) {name = "last"} loc("output"("last"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[1, 2, 3], [-0.2, 0.3, -0.9, -0.2, -0.7, -0.8]>} : f32[1, 2, 3]
  %2 = onnx.Constant() {value = dense<f32[1, 2, 2], [-0.9, 0.7, -0.3, -0.2]>} : f32[1, 2, 2]
  %3, %4 = onnx.RNN(%0, %1, %2) {activations = ["Tanh"], direction = "forward", hidden_size = 2} : f32[3, 1, 2, 2], f32[1, 2, 2] loc("RNN"("RNN_t3"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
  onnx.Output(%4) {name = "last"} loc("output"("last"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : u8[2, 4, 3, 5] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<u8[2, 4, 2, 2], [178, 44, 102, 228, 117, 61, 155, 222, 136, 1, 122, 202, 244, 174, 168, 100, 69, 52, 190, 201, 148, 163, 6, 246, 105, 28, 210, 9, 238, 82, 58, 87]>} : u8[2, 4, 2, 2]
  %2 = onnx.Constant() {value = dense<u8[], [120]>} : u8[]
  %3 = onnx.ConvInteger(%0, %1, %2) {dilations = [1, 1], group = 1, pads = [0, 0, 1, 1], strides = [1, 1]} : i32[2, 2, 3, 5] loc("ConvInteger"("ConvInteger_t3"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[2, 2, 3], [-0.6, 0.2, -0.7, -0.6, 0.8, 0.8, 0.4, -0.5, 0.3, -0.1, 0.4, 0.6]>} : f32[2, 2, 3]
  %2 = onnx.Constant() {value = dense<f32[2, 2, 2], [-0.5, 0.7, 0.6, 0.2, -0.8, 0.6, -0.8, 0.9]>} : f32[2, 2, 2]
  %3, %4 = onnx.RNN(%0, %1, %2) {activations = ["Tanh", "Relu"], direction = "bidirectional", hidden_size = 2} : f32[3, 2, 2, 2], f32[2, 2, 2] loc("RNN"("RNN_t3"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
  onnx.Output(%4) {name = "last"} loc("output"("last"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 3] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[1, 6, 3], [0.4, 0.6, -0.1, 0.8, 0.5, 0.2, 0.8, 0.7, 0.9, 0.4, 0.3, -0.9, 0.6, 0.8, -0.6, 0.1, -0.1, -0.9]>} : f32[1, 6, 3]
  %2 = onnx.Constant() {value = dense<f32[1, 6, 2], [0.3, -0.7, 0.7, -0.9, -0.1, 0.5, -0.3, 0.4, -0.6, 0.6, 0.7, -0.1]>} : f32[1, 6, 2]
  %3, %4 = onnx.GRU(%0, %1, %2) {activations = ["Sigmoid", "Tanh"], direction = "forward", hidden_size = 2, linear_before_reset = 0} : f32[3, 1, 2, 2], f32[1, 2, 2] loc("GRU"("GRU_t3"))
  onnx.Output(%3) {name = "y"} loc("output"("y"))
  onnx.Output(%4) {name = "last"} loc("output"("last"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3, 6, 4] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[1, 4, 4], [0.3, -0.2, 0.2, -0.2, -0.4, -0.6, 0.4, -0.3, -0.2, 0.7, 0.2, 0.2, 0.3, 0.4, 0.2, 0.3]>} : f32[1, 4, 4]
  %2 = onnx.Constant() {value = dense<f32[1, 4, 1], [0.1, 0.1, -0.1, 0.7]>} : f32[1, 4, 1]
  %3 = onnx.Constant() {value = dense<f32[1, 8], [1.6, 1.5, 0.5, 0.8, -0.8, -1.0, -1.2, 0.4]>} : f32[1, 8]
  %4, %5, %6 = onnx.LSTM(%0, %1, %2, %3) {activations = ["Sigmoid", "Tanh", "Tanh"], direction = "forward", hidden_size = 1, input_forget = 0} : f32[3, 1, 6, 1], f32[1, 6, 1], f32[1, 6, 1] loc("LSTM"("LSTM_t6"))
  onnx.Output(%5) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "n1"} : f32[4, 1, 3, 5] loc("input"("n1"))
  %1 = onnx.Constant() {value = dense<f32[1, 1, 3, 3], [-0.08639799, 0.71818554, -0.25053522, 0.3463286, -0.62506855, 0.40162963, 0.3072971, -0.12817337, 0.117157325]>} : f32[1, 1, 3, 3]
  %2 = onnx.Concat(%0, %0, %0) {axis = 3} : f32[4, 1, 3, 15] loc("Concat"("n2"))
  %3 = onnx.ConvTranspose(%2, %1) {dilations = [1, 1], group = 1, output_padding = [2, 1], pads = [1, 0, 1, 0], strides = [3, 3]} : f32[4, 1, 9, 46] loc("ConvTranspose"("n4"))
  %4 = onnx.Cos(%3) : f32[4, 1, 9, 46] loc("Cos"("n5"))
  %5 = onnx.Tile(%4) {repeats = [2, 1, 1, 1]} : f32[8, 1, 9, 46] loc("Tile"("n7"))
  onnx.Output(%5) {name = "n7"} loc("output"("n7"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "n1"} : f32[5, 4] loc("input"("n1"))
  %1 = onnx.Constant() {value = dense<f32[], [-0.5839531]>} : f32[]
  %2 = onnx.Constant() {value = dense<f32[4], [-0.7575609, 2.0200412, 0.04173518, -1.7146767]>} : f32[4]
  %3 = onnx.Constant() {value = dense<f32[], [0.4]>} : f32[]
  %4 = onnx.Constant() {value = dense<f32[4], [0.1545224, 0.023844909, 0.17596261, -0.57748985]>} : f32[4]
  %5 = onnx.Add(%0, %1) : f32[5, 4] loc("Add"("n3"))
  %6 = onnx.Greater(%5, %2) : bool[5, 4] loc("Greater"("n5"))
  %7 = onnx.Less(%5, %3) : bool[5, 4] loc("Less"("n7"))
  %8 = onnx.Not(%7) : bool[5, 4] loc("Not"("n8"))
  %9 = onnx.Or(%6, %8) : bool[5, 4] loc("Or"("n9"))
  %10 = onnx.Where(%9, %5, %4) : f32[5, 4] loc("Where"("n11"))
  onnx.Output(%10) {name = "n11"} loc("output"("n11"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 1] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 1] loc("input"("w"))
  %2 = onnx.Constant() {value = dense<f32[1, 4, 1], [-0.18906732, 0.34935692, 0.3464617, 0.40931907]>} : f32[1, 4, 1]
  %3 = onnx.Constant() {value = dense<f32[1, 4, 1], [0.47080514, 0.11237068, -0.032899227, 0.4183736]>} : f32[1, 4, 1]
  %4 = onnx.Constant() {value = dense<f32[1, 8], [-0.41449034, 2.4445717, 0.13153864, -0.20574784, 0.25587675, 0.763623, -0.32288945, -0.08497067]>} : f32[1, 8]
  %5, %6, %7 = onnx.LSTM(%0, %2, %3, %4, none, %1) {activations = ["Sigmoid", "Tanh", "Tanh"], direction = "forward", hidden_size = 1, input_forget = 0} : f32[1, 1, 2, 1], f32[1, 2, 1], f32[1, 2, 1] loc("LSTM"("LSTM_t6"))
  onnx.Output(%5) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[3] loc("input"("x"))
  %1 = onnx.Input() {name = "w"} : i64[] loc("input"("w"))
  %2 = onnx.Constant() {value = dense<bool[], [1]>} : bool[]
  %3 = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
  %4 = onnx.Loop(%1, %2, %0) ({
    %5 = onnx.Input() : i64[] loc("Loop"("Loop_t2"))
    %6 = onnx.Input() : bool[] loc("Loop"("Loop_t2"))
    %7 = onnx.Input() : f32[3] loc("Loop"("Loop_t2"))
    %8 = onnx.Add(%7, %7) : f32[3] loc("Add"("Add_t9"))
    %9 = onnx.ReduceMax(%8) {axes = [0]} : f32[1] loc("ReduceMax"("ReduceMax_t12"))
    %10 = onnx.Reshape(%9) {shape = []} : f32[] loc("Reshape"("Reshape_t15"))
    %11 = onnx.Less(%10, %3) : bool[] loc("Less"("Less_t17"))
    onnx.Output(%11) loc("Loop"("Loop_t2"))
    onnx.Output(%8) loc("Loop"("Loop_t2"))
  }) : f32[3] loc("Loop"("Loop_t2"))
  onnx.Output(%4) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 6] loc("input"("x"))
  %1 = onnx.Constant() {value = dense<f32[1, 2, 6], [0.034286622, -0.18126024, -0.36327067, -0.41358447, 0.0033815664, -0.027547846, 0.18332554, 0.20789202, -0.08512618, -0.41807407, 0.25922903, -0.5039942]>} : f32[1, 2, 6]
  %2 = onnx.Constant() {value = dense<f32[1, 2, 2], [-0.14863105, 0.10502563, -0.11248683, 0.2081221]>} : f32[1, 2, 2]
  %3 = onnx.Constant() {value = dense<f32[1, 4], [0.6391925, 0.017142592, 1.0461104, -1.3225105]>} : f32[1, 4]
  %4 = onnx.Constant() {value = dense<f32[1, 4, 2], [-1.4666998, 1.5947099, -0.38051963, 1.2132457, -0.51653993, 0.4088704, 1.8641374, -0.7050972]>} : f32[1, 4, 2]
  %5, %6 = onnx.RNN(%0, %1, %2, %3, none, %4) {activations = ["Tanh"], direction = "reverse", hidden_size = 2} : f32[1, 1, 4, 2], f32[1, 4, 2] loc("RNN"("RNN_t6"))
  onnx.Output(%5) {name = "y"} loc("output"("y"))
}
// -----
builtin.module {
  %0 = onnx.Input() {name = "image"} : f32[1, 3, 16, 16] loc("input"("image"))
  %1 = onnx.Constant() {value = blob<f32[8, 3, 3, 3], "T38aPZlUIr3jvEQ+ueYAPcGOJL78Kd49XkvIPr14kT7+L1i+Zl7Cvkx4P74eIEs8948yv/Rshr02X7++2fNgvkUyJ763VcK94+f8PUshoD6C8R29iOPRPgpZTL7B99c95cWKPmwL5zwpZ2S+t5ONvgadDL6zSYc9zRObvnmEgL3bp0O91CUmPvbigz1LV9o9LdtIvuxEH71X1nA+GmTlPnlkwb7oieg++rnOPtQEcD5Ge6I9yt/AvbXz3z4/jBY/lV0KP/z/yT4Uk9s9Bpm5vsYkr7pKq0k+b+TFvlTD8j3bDQQ+B9NVPmrhtb5oRku+qhIGvnyus75dlQU/AlgYvnMeyj3y3Z69sDjzPrXOyj7hkEI+xDopv5q7fzxFB1I+YDWaPjDSPb4z7gs/ddHKvq44S76pn48+/RxxPKTIGT8Dp2c9aYRCvpv5572cmae+bkDEvpSpQT69iDI+INjGPp3QZ740uQE/LpKwvUHU8T6q8wS+wvBhvth3mT1jbp4+PNlFPdzfM77oAs6+BEbXvpdsGj4aBZg+nOJJvb8Fpb5qGYY+I6vEvvUNW77Vxj4+k88sv69i7T0ZrjK+bEgGPUgLuryxW3g95z9VPqD4aL5JQ9o+Vw5fPuuYgT5R7LI+dfJxPoamgT5jx7k8CCfbvoTxJb0YZWy+fIjavhzLnj2MqC6+jy2evnk0oL5b6qQ9OF7cPSUhyz5pyYi7zgagPkxj1z5aqrA+xKc1v8+5vD6cqdA9vC4CPgYV5D1/Kus9gz/EPS+E3L2sCxK/nNUFvQvodr7B6aU+C2uxvScmzTzef4K+/Nwcvs2/YrtUJ+S+rr24PXJXAr1mILa+LS84vxCcHT7s1ba9j9EivukXkb1fgQs/H8h0vCHg1DwWauS+Agj9PhjtjD6W4aM+LlJqPFXMjD7k6OM9J188PsQDO72iY+K+MwiePtuaFL/GapO9NlF7ve4uoL73WTw+Rip2vbk0Br4Esh8+s2cSvupY1T4b79c9ELcRvs5RFb/z3si+7e+mPqa6eLy58629SGf8PtIDxb4B6jO+zy0RvnEfND6I1ku+JHE8vguN9r5fDmA+YaV3PstXEr5Otkg96ozGvuXwEL48p9M+MskmPZhvMT9b03G+bEMyPtE8cL260S0+">} : f32[8, 3, 3, 3]
  %2 = onnx.Constant() {value = blob<f32[12, 8, 1, 1], "9scNu2pmLL4URIW+vHhrP04Vvrwq4Rq/B0BHvjdLUD5Dmhm+7PbQPuf3mT6XMTu9kxARvmJWmr6cB1e+WEbivsr+uD7mVPQ+XPHAvqqBtb5c0ge/SgyUvhGRbr88dK++yjTHPpZh1L2fQ4M+GDYWviE4Bz+PzHQ9xLPqvbMGRD8DW8e9dZS7vmUbeD3K4T68lsmjPh+Qjb6ENXc+b/uCPhEdTb4gmEg9/jR/vncoND/KT1i+OS8LvnW2o74rqNS9BQ7numXdaz6giju+b0dkvaGS2b6PLX6+YqVTP1nvnz6wDXC+mWzNvnrZlb7WOtW7rLEqPOaqZL4rnsW+M3raPv3BCj51Iua9ApOHvfirIr4BfWG/ESAOPYVvpL4nA5q+SbBEvo32YD4ly7O+Pk7cvgSQRD78vWc+z0qTvsHELD7RLbO9KR25Pfquwb583X8+EdK4Pnq1Qz6khSs++dqQv4QhoD08I/q7hLA0vay2Qb6hEIg8dzT9PUoSor1LVQ6+">} : f32[12, 8, 1, 1]
  %3 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [1, 1, 1, 1], strides = [1, 1]} : f32[1, 8, 16, 16] loc("Conv"("conv1"))
  %4 = onnx.Relu(%3) : f32[1, 8, 16, 16] loc("Relu"("relu"))
  %5 = onnx.AveragePool(%4) {count_include_pad = 1, dilations = [1, 1], kernel_shape = [3, 3], pads = [1, 1, 1, 1], strides = [1, 1]} : f32[1, 8, 16, 16] loc("AveragePool"("pool"))
  %6 = onnx.Conv(%5, %2) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 12, 16, 16] loc("Conv"("conv2"))
  %7 = onnx.DepthToSpace(%6) {blocksize = 2, mode = "CRD"} : f32[1, 3, 32, 32] loc("DepthToSpace"("shuffle"))
  %8 = onnx.Resize(%0) {antialias = 0, coordinate_transformation_mode = "align_corners", cubic_coeff_a = -0.75, exclude_outside = 0, extrapolation_value = 0.0, mode = "nearest", nearest_mode = "round_prefer_floor", roi = [], scales = [1.0, 1.0, 2.0, 2.0], sizes = [1, 3, 32, 32]} : f32[1, 3, 32, 32] loc("Resize"("enlarge"))
  %9 = onnx.Add(%8, %7) : f32[1, 3, 32, 32] loc("Add"("sum"))
  onnx.Output(%9) {name = "enlarged"} loc("output"("enlarged"))
}
// -----
builtin.module {
  %x = onnx.Input() {name = "input:0"} : f32[batch, 3, "image height"]
  %flag = onnx.Input() {name = "flag"} : bool[]
  %odd = onnx.Constant() {value = dense<f32[5], [-0.0, 1.0e-05, inf, -inf, nan]>} : f32[5]
  %table = onnx.Constant() {value = blob<u8[66], "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0+P0BB">} : u8[66]
  %halves = onnx.Cast(%table) {to = element<f16>} : f16[66]
  %rows = onnx.Reshape(%x) {shape = [dim<3*batch>, dim<"image height">]} : f32[3*batch, "image height"] loc("Flatten"("/head/flatten"))
  %y = onnx.If(%flag) ({
    %then = onnx.Exp(%rows) : f32[3*batch, "image height"] loc("softmax-from-exp"("Softmax"("/head/softmax")))
    onnx.Output(%then)
  }, {
    %else = onnx.LeakyRelu(%rows) {alpha = 0.25} : f32[3*batch, "image height"]
    onnx.Output(%else)
  }) : f32[3*batch, "image height"]
  onnx.Output(%y) {name = "y"}
}
