// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "not-as-complement", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : bool[1, 16]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[1, 16]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C]], %[[RETYPE]]) : f32[1, 16]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[SUB]]) {to = element<bool>} : bool[1, 16]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "not-as-complement", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : bool[1, 16]
  %1 = onnx.Not(%0) : bool[1, 16]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "logic-as-arithmetic", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : bool[4, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : bool[4, 4]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT_2]]) {to = element<f32>} : f32[4, 4]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[4, 4]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RETYPE]], %[[RETYPE_2]]) : f32[4, 4]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[SUB]]) : f32[4, 4]
// CHECK-NEXT:  %[[RETYPE_3:.*]] = onnx.Retype(%[[ABS]]) {to = element<bool>} : bool[4, 4]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "logic-as-arithmetic", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : bool[4, 4]
  %1 = onnx.Input() {name = "w"} : bool[4, 4]
  %2 = onnx.Xor(%1, %0) : bool[4, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compare-integers", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C]], %[[RETYPE]]) : f32[2, 3]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[SUB]]) {max = 1, min = 0} : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[CLIP]]) {to = element<bool>} : bool[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "compare-integers", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 3]
  %1 = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
  %2 = onnx.Less(%0, %1) : bool[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compare-integers", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [0.0]>} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT]], %[[C]]) : bool[1, 1, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[LESS]]) {name = "y"}
builtin.module attributes {rewrite = "compare-integers", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [0.0]>} : f32[1, 1, 1, 1]
  %2 = onnx.Less(%0, %1) : bool[1, 1, 2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compare-swapped", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[C]], %[[INPUT]]) : bool[2, 3]
// CHECK-NEXT:  onnx.Output(%[[GREATER]]) {name = "y"}
builtin.module attributes {rewrite = "compare-swapped", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 3]
  %1 = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
  %2 = onnx.Less(%0, %1) : bool[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compare-or-equal", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [5.0]>} : f32[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT]], %[[C]]) : bool[3, 2, 2]
// CHECK-NEXT:  %[[EQUAL:.*]] = onnx.Equal(%[[INPUT]], %[[C]]) : bool[3, 2, 2]
// CHECK-NEXT:  %[[OR:.*]] = onnx.Or(%[[LESS]], %[[EQUAL]]) : bool[3, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[OR]]) {name = "y"}
builtin.module attributes {rewrite = "compare-or-equal", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2]
  %1 = onnx.Constant() {value = dense<f32[], [5.0]>} : f32[]
  %2 = onnx.LessOrEqual(%0, %1) : bool[3, 2, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compare-by-exclusion", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 1, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 1, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 2, 1], [0.0, 1.0]>} : f32[1, 2, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RETYPE]], %[[C]]) : f32[2, 2, 3]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[SUB]]) : f32[2, 2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [3.7778{{[0-9]*}}e+22]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[ABS]], %[[C_2]]) : f32[2, 2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [3.7778{{[0-9]*}}e+22]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %[[C_3]]) : f32[2, 2, 3]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[MUL_2]]) {max = 1, min = 0} : f32[2, 2, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[CLIP]]) {to = element<bool>} : bool[2, 2, 3]
// CHECK-NEXT:  %[[NOT:.*]] = onnx.Not(%[[RETYPE_2]]) : bool[2, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[NOT]]) {name = "y"}
builtin.module attributes {rewrite = "compare-by-exclusion", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 1, 3]
  %1 = onnx.Constant() {value = dense<i64[1, 2, 1], [0, 1]>} : i64[1, 2, 1]
  %2 = onnx.Equal(%0, %1) : bool[2, 2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "greater-by-saturation", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [-1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[C]]) : f32[3, 2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [3.7778{{[0-9]*}}e+22]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB]], %[[C_2]]) : f32[3, 2, 2]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [3.7778{{[0-9]*}}e+22]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %[[C_3]]) : f32[3, 2, 2]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[MUL_2]]) {max = 1, min = 0} : f32[3, 2, 2]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[CLIP]]) {to = element<bool>} : bool[3, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "greater-by-saturation", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2]
  %1 = onnx.Constant() {value = dense<f32[], [-1.0]>} : f32[]
  %2 = onnx.Greater(%0, %1) : bool[3, 2, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "is-nan-by-equal", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[EQUAL:.*]] = onnx.Equal(%[[INPUT]], %[[INPUT]]) : bool[6]
// CHECK-NEXT:  %[[NOT:.*]] = onnx.Not(%[[EQUAL]]) : bool[6]
// CHECK-NEXT:  onnx.Output(%[[NOT]]) {name = "y"}
builtin.module attributes {rewrite = "is-nan-by-equal", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[6]
  %1 = onnx.IsNaN(%0) : bool[6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "is-inf-by-order", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [3.4028{{[0-9]*}}e+38]>} : f32[]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[INPUT]], %[[C]]) : bool[6]
// CHECK-NEXT:  onnx.Output(%[[GREATER]]) {name = "y"}
builtin.module attributes {rewrite = "is-inf-by-order", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[6]
  %1 = onnx.IsInf(%0) {detect_negative = 0, detect_positive = 1} : bool[6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "where-by-masking", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : bool[2, 2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1], [-0.3505{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [-0.5998{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C_3]], %[[RETYPE]]) : f32[2, 2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[C]], %[[RETYPE]]) : f32[2, 2, 3]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[C_2]], %[[SUB]]) : f32[2, 2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL]], %[[MUL_2]]) : f32[2, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "where-by-masking", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : bool[2, 2, 3]
  %1 = onnx.Constant() {value = dense<f32[1], [-0.35051754]>} : f32[1]
  %2 = onnx.Constant() {value = dense<f32[1], [-0.5998505]>} : f32[1]
  %3 = onnx.Where(%0, %1, %2) : f32[2, 2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "where-by-masking", case = "stays: an operand of the Where is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : bool[2, 2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1], [-0.3505{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[INPUT]], %[[C]], %[[INPUT_2]]) : f32[2, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "where-by-masking", case = "stays: an operand of the Where is not constant"} {
  %0 = onnx.Input() {name = "x"} : bool[2, 2, 3]
  %1 = onnx.Input() {name = "w"} : f32[1]
  %2 = onnx.Constant() {value = dense<f32[1], [-0.35051754]>} : f32[1]
  %3 = onnx.Where(%0, %2, %1) : f32[2, 2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "where-by-extrema", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : bool[1, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT_2]]) {to = element<f32>} : f32[1, 3, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RETYPE]], %[[C_2]]) : f32[1, 3, 4]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [inf]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SUB]], %[[C_3]]) : f32[1, 3, 4]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[MUL]], %[[C]]) : f32[1, 3, 4]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[MUL]]) : f32[1, 3, 4]
// CHECK-NEXT:  %[[MIN_2:.*]] = onnx.Min(%[[NEG]], %[[INPUT]]) : f32[2, 3, 4]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[MIN]], %[[MIN_2]]) : f32[2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MAX]]) {name = "y"}
builtin.module attributes {rewrite = "where-by-extrema", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4]
  %1 = onnx.Input() {name = "w"} : bool[1, 3, 4]
  %2 = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
  %3 = onnx.Where(%1, %2, %0) : f32[2, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "where-by-extrema", case = "stays: it guards a logarithm"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : bool[1, 3, 4]
// CHECK-NEXT:  %[[LOG:.*]] = onnx.Log(%[[INPUT]]) : f32[2, 3, 4]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[LOG]]) : f32[2, 3, 4]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[INPUT_2]], %[[NEG]], %[[INPUT]]) : f32[2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "where-by-extrema", case = "stays: it guards a logarithm"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4]
  %1 = onnx.Input() {name = "w"} : bool[1, 3, 4]
  %2 = onnx.Log(%0) : f32[2, 3, 4]
  %3 = onnx.Neg(%2) : f32[2, 3, 4]
  %4 = onnx.Where(%1, %3, %0) : f32[2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "sign-by-saturation", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [3.7778{{[0-9]*}}e+22]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[5, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [3.7778{{[0-9]*}}e+22]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[MUL]], %[[C_2]]) : f32[5, 2]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[MUL_2]]) {max = 1, min = -1} : f32[5, 2]
// CHECK-NEXT:  onnx.Output(%[[CLIP]]) {name = "y"}
builtin.module attributes {rewrite = "sign-by-saturation", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 2]
  %1 = onnx.Sign(%0) : f32[5, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "whole-from-round", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 12]
// CHECK-NEXT:  %[[ROUND:.*]] = onnx.Round(%[[INPUT]]) : f32[2, 12]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[ROUND]], %[[INPUT]]) : bool[2, 12]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[GREATER]]) {to = element<f32>} : f32[2, 12]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[ROUND]], %[[RETYPE]]) : f32[2, 12]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {rewrite = "whole-from-round", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 12]
  %1 = onnx.Floor(%0) : f32[2, 12]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "ceil-from-floor", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[3, 2]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[NEG]]) : f32[3, 2]
// CHECK-NEXT:  %[[NEG_2:.*]] = onnx.Neg(%[[FLOOR]]) : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[NEG_2]]) {name = "y"}
builtin.module attributes {rewrite = "ceil-from-floor", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.Ceil(%0) : f32[3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "round-from-floor", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = 8388608.0, min = -8388608.0} : f32[2, 4]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[CLIP]]) : f32[2, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[FLOOR]], %[[C]]) : f32[2, 4]
// CHECK-NEXT:  %[[FLOOR_2:.*]] = onnx.Floor(%[[MUL]]) : f32[2, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[FLOOR_2]], %[[C_2]]) : f32[2, 4]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[FLOOR]], %[[MUL_2]]) : f32[2, 4]
// CHECK-NEXT:  %[[FLOOR_3:.*]] = onnx.Floor(%[[INPUT]]) : f32[2, 4]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[CLIP]], %[[FLOOR]]) : f32[2, 4]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[SUB_3:.*]] = onnx.Sub(%[[SUB_2]], %[[C_3]]) : f32[2, 4]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[SUB_3]]) : f32[2, 4]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SIGN]], %[[SUB]]) : f32[2, 4]
// CHECK-NEXT:  %[[CLIP_2:.*]] = onnx.Clip(%[[ADD]]) {max = 1, min = 0} : f32[2, 4]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[FLOOR_3]], %[[CLIP_2]]) : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD_2]]) {name = "y"}
builtin.module attributes {rewrite = "round-from-floor", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Round(%0) : f32[2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "whole-by-adding", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[2, 4]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = 8388608.0, min = 0} : f32[2, 4]
// CHECK-NEXT:  %[[CLIP_2:.*]] = onnx.Clip(%[[NEG]]) {max = 8388608.0, min = 0} : f32[2, 4]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[CLIP]], %[[CLIP_2]]) : f32[2, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [8.3886{{[0-9]*}}e+06]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CLIP]], %[[C]]) : f32[2, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [8.3886{{[0-9]*}}e+06]>} : f32[]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[CLIP_2]], %[[C_2]]) : f32[2, 4]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[ADD]], %[[ADD_2]]) : f32[2, 4]
// CHECK-NEXT:  %[[SUB_3:.*]] = onnx.Sub(%[[INPUT]], %[[SUB]]) : f32[2, 4]
// CHECK-NEXT:  %[[ADD_3:.*]] = onnx.Add(%[[SUB_3]], %[[SUB_2]]) : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[ADD_3]]) {name = "y"}
builtin.module attributes {rewrite = "whole-by-adding", case = "fires", declines = "on float64 targets"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Round(%0) : f32[2, 4]
  onnx.Output(%1) {name = "y"}
}
