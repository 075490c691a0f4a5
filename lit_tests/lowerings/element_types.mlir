// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "widen-short-floats", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f16[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[RETYPE]]) : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[TANH]]) {to = element<f16>} : f16[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "widen-short-floats", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f16[2, 3]
  %y = onnx.Tanh(%x) : f16[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "widen-short-floats", case = "stays: it is float32 already"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {rewrite = "widen-short-floats", case = "stays: it is float32 already"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %y = onnx.Tanh(%x) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compute-in-preferred-type", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[RETYPE]]) {shape = [6]} : f32[6]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[RESHAPE]]) {to = element<i64>} : i64[6]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "compute-in-preferred-type", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 3]
  %1 = onnx.Reshape(%0) {shape = [6]} : i64[6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compute-in-preferred-type", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "compute-in-preferred-type", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Input() {name = "w"} : f32[2, 3]
  %2 = onnx.Add(%0, %1) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-to-bool", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[RETYPE]]) : f32[2, 3]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[ABS]]) {max = 1, min = 0} : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[CLIP]]) {to = element<bool>} : bool[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "cast-to-bool", case = "fires", integers = "-2 to 2"} {
  %x = onnx.Input() {name = "x"} : i32[2, 3]
  %y = onnx.Cast(%x) {to = element<bool>} : bool[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-to-bool", case = "stays: it is not to bool"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[2, 3]
// CHECK-NEXT:  %[[CAST:.*]] = onnx.Cast(%[[INPUT]]) {to = element<u8>} : u8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[CAST]]) {name = "y"}
builtin.module attributes {rewrite = "cast-to-bool", case = "stays: it is not to bool"} {
  %x = onnx.Input() {name = "x"} : i32[2, 3]
  %y = onnx.Cast(%x) {to = element<u8>} : u8[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-to-short-float", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f16>} : f16[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "cast-to-short-float", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %y = onnx.Cast(%x) {to = element<f16>} : f16[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-to-short-float", case = "stays: it is to a long float"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[CAST:.*]] = onnx.Cast(%[[INPUT]]) {to = element<f64>} : f64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[CAST]]) {name = "y"}
builtin.module attributes {rewrite = "cast-to-short-float", case = "stays: it is to a long float"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %y = onnx.Cast(%x) {to = element<f64>} : f64[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-by-truncation", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 5]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[5, 5]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[ABS]]) : f32[5, 5]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[INPUT]]) : f32[5, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[FLOOR]], %[[SIGN]]) : f32[5, 5]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[MUL]]) {to = element<i64>} : i64[5, 5]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "cast-by-truncation", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 5]
  %1 = onnx.Cast(%0) {to = element<i64>} : i64[5, 5]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-by-truncation", case = "stays: it is not to an integer"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[CAST:.*]] = onnx.Cast(%[[INPUT]]) {to = element<f64>} : f64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[CAST]]) {name = "y"}
builtin.module attributes {rewrite = "cast-by-truncation", case = "stays: it is not to an integer"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %y = onnx.Cast(%x) {to = element<f64>} : f64[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-between-integers", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i32[], [-128]>} : i32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[C]]) : i32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i32[], [256]>} : i32[]
// CHECK-NEXT:  %[[MOD:.*]] = onnx.Mod(%[[SUB]], %[[C_2]]) {fmod = 0} : i32[2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<i32[], [-128]>} : i32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MOD]], %[[C_3]]) : i32[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[ADD]]) {to = element<i8>} : i8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "cast-between-integers", case = "fires", integers = "-1000 to 1000", opset = "28"} {
  %x = onnx.Input() {name = "x"} : i32[2, 3]
  %y = onnx.Cast(%x) {to = element<i8>} : i8[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-between-integers", case = "stays: a negative number would wrap round beyond 2^63"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i32[2, 3]
// CHECK-NEXT:  %[[CAST:.*]] = onnx.Cast(%[[INPUT]]) {to = element<u64>} : u64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[CAST]]) {name = "y"}
builtin.module attributes {rewrite = "cast-between-integers", case = "stays: a negative number would wrap round beyond 2^63"} {
  %x = onnx.Input() {name = "x"} : i32[2, 3]
  %y = onnx.Cast(%x) {to = element<u64>} : u64[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-division", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[5, 5]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[5, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1], [-5.0]>} : f32[1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[RETYPE]], %[[C]]) : f32[5, 5]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[DIV]]) : f32[5, 5]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[ABS]]) : f32[5, 5]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[DIV]]) : f32[5, 5]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[FLOOR]], %[[SIGN]]) : f32[5, 5]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[MUL]]) {to = element<i64>} : i64[5, 5]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "integer-division", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : i64[5, 5]
  %1 = onnx.Constant() {value = dense<i64[1], [-5]>} : i64[1]
  %2 = onnx.Div(%0, %1) : i64[5, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-division", case = "stays: it is not on integers"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[INPUT_2]]) : f32[1, 1, 1, 6]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "integer-division", case = "stays: it is not on integers"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 1, 6]
  %2 = onnx.Div(%0, %1) : f32[1, 1, 1, 6]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-power", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3], [0.0, 2.0, 3.0]>} : f32[3]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[RETYPE]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[ROUND:.*]] = onnx.Round(%[[POW]]) : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[ROUND]]) {to = element<i64>} : i64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "integer-power", case = "fires"} {
  %x = onnx.Input() {name = "x"} : i64[2, 3]
  %n = onnx.Constant() {value = dense<i64[3], [0, 2, 3]>} : i64[3]
  %y = onnx.Pow(%x, %n) : i64[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-power", case = "stays: an exponent is negative"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[3], [0, -2, 3]>} : i64[3]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[INPUT]], %[[C]]) : i64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[POW]]) {name = "y"}
builtin.module attributes {rewrite = "integer-power", case = "stays: an exponent is negative"} {
  %x = onnx.Input() {name = "x"} : i64[2, 3]
  %n = onnx.Constant() {value = dense<i64[3], [0, -2, 3]>} : i64[3]
  %y = onnx.Pow(%x, %n) : i64[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "bit-shift-by-powers", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<u8[3], [1, 2, 32]>} : u8[3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : u8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "bit-shift-by-powers", case = "fires", integers = "0 to 255"} {
  %x = onnx.Input() {name = "x"} : u8[2, 3]
  %n = onnx.Constant() {value = dense<u8[3], [0, 1, 5]>} : u8[3]
  %y = onnx.BitShift(%x, %n) {direction = "LEFT"} : u8[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "bit-shift-by-powers", case = "stays: an operand of the BitShift is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : u8[3]
// CHECK-NEXT:  %[[BIT_SHIFT:.*]] = onnx.BitShift(%[[INPUT]], %[[INPUT_2]]) {direction = "LEFT"} : u8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[BIT_SHIFT]]) {name = "y"}
builtin.module attributes {rewrite = "bit-shift-by-powers", case = "stays: an operand of the BitShift is not constant"} {
  %x = onnx.Input() {name = "x"} : u8[2, 3]
  %n = onnx.Input() {name = "w"} : u8[3]
  %y = onnx.BitShift(%x, %n) {direction = "LEFT"} : u8[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "widen-wrapping-integers", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : u8[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[INPUT_2]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[RETYPE]], %[[RETYPE_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE_3:.*]] = onnx.Retype(%[[MIN]]) {to = element<u8>} : u8[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "widen-wrapping-integers", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : u8[2, 3]
  %1 = onnx.Input() {name = "z"} : u8[2, 3]
  %2 = onnx.Min(%0, %1) : u8[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "widen-wrapping-integers", case = "stays: a negative fits"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : i64[2, 3]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[INPUT]], %[[INPUT_2]]) : i64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MIN]]) {name = "y"}
builtin.module attributes {rewrite = "widen-wrapping-integers", case = "stays: a negative fits"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 3]
  %1 = onnx.Input() {name = "z"} : i64[2, 3]
  %2 = onnx.Min(%0, %1) : i64[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-in-name-only", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f64[3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "cast-in-name-only", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f64[3]
  %1 = onnx.Cast(%0) {to = element<f32>} : f32[3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-in-name-only", case = "stays: a negative number would wrap"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[3]
// CHECK-NEXT:  %[[CAST:.*]] = onnx.Cast(%[[INPUT]]) {to = element<u32>} : u32[3]
// CHECK-NEXT:  onnx.Output(%[[CAST]]) {name = "y"}
builtin.module attributes {rewrite = "cast-in-name-only", case = "stays: a negative number would wrap"} {
  %0 = onnx.Input() {name = "x"} : i64[3]
  %1 = onnx.Cast(%0) {to = element<u32>} : u32[3]
  onnx.Output(%1) {name = "y"}
}
