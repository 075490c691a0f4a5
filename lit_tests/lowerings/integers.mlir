// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "compute-as-wide-integers", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : u8[2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : u8[2]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<i32>} : i32[2]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[INPUT_2]]) {to = element<i32>} : i32[2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RETYPE]], %[[RETYPE_2]]) : i32[2]
// CHECK-NEXT:  %[[CAST:.*]] = onnx.Cast(%[[ADD]]) {to = element<u8>} : u8[2]
// CHECK-NEXT:  onnx.Output(%[[CAST]]) {name = "y"}
builtin.module attributes {rewrite = "compute-as-wide-integers", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : u8[2]
  %1 = onnx.Input() {name = "w"} : u8[2]
  %2 = onnx.Add(%0, %1) : u8[2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compute-as-wide-integers", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[1, 1, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "compute-as-wide-integers", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 2, 3]
  %2 = onnx.Add(%0, %1) : f32[1, 1, 2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "remainder-from-floored", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[9, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[2], [7, -3]>} : i64[2]
// CHECK-NEXT:  %[[MOD:.*]] = onnx.Mod(%[[INPUT]], %[[C]]) {fmod = 0} : i64[9, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT]], %[[C_2]]) : bool[9, 1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[MOD]], %[[C_3]]) : bool[9, 2]
// CHECK-NEXT:  %[[AND:.*]] = onnx.And(%[[LESS]], %[[GREATER]]) : bool[9, 2]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[GREATER_2:.*]] = onnx.Greater(%[[INPUT]], %[[C_4]]) : bool[9, 1]
// CHECK-NEXT:  %[[C_5:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[LESS_2:.*]] = onnx.Less(%[[MOD]], %[[C_5]]) : bool[9, 2]
// CHECK-NEXT:  %[[AND_2:.*]] = onnx.And(%[[GREATER_2]], %[[LESS_2]]) : bool[9, 2]
// CHECK-NEXT:  %[[OR:.*]] = onnx.Or(%[[AND]], %[[AND_2]]) : bool[9, 2]
// CHECK-NEXT:  %[[C_6:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[OR]], %[[C]], %[[C_6]]) : i64[9, 2]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[MOD]], %[[WHERE]]) : i64[9, 2]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {rewrite = "remainder-from-floored", case = "fires", integers = "-30 to 30"} {
  %0 = onnx.Input() {name = "x"} : i64[9, 1]
  %1 = onnx.Constant() {value = dense<i64[2], [7, -3]>} : i64[2]
  %2 = onnx.Mod(%0, %1) {fmod = 1} : i64[9, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "remainder-from-floored", case = "stays: it is floored"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[3]
// CHECK-NEXT:  %[[MOD:.*]] = onnx.Mod(%[[INPUT]], %[[INPUT_2]]) {fmod = 0} : i64[3]
// CHECK-NEXT:  onnx.Output(%[[MOD]]) {name = "y"}
builtin.module attributes {rewrite = "remainder-from-floored", case = "stays: it is floored"} {
  %0 = onnx.Input() {name = "x"} : i64[3]
  %1 = onnx.Input() {name = "w"} : i64[3]
  %2 = onnx.Mod(%0, %1) {fmod = 0} : i64[3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-division-by-refining", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[9, 1]
// CHECK:       %[[MOD:.*]] = onnx.Mod(%[[INPUT]], %{{.*}}) {fmod = 1} : i64[9, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[MOD]]) : i64[9, 3]
// CHECK:       %[[CAST:.*]] = onnx.Cast(%[[SUB]]) {to = element<f32>} : f32[9, 3]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[CAST]], %{{.*}}) : f32[9, 3]
// CHECK-NEXT:  %[[ROUND:.*]] = onnx.Round(%[[DIV]]) : f32[9, 3]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[ROUND]]) {max = 9.223363240761754e+18, min = -9.223363240761754e+18} : f32[9, 3]
// CHECK-NEXT:  %[[CAST_2:.*]] = onnx.Cast(%[[CLIP]]) {to = element<i64>} : i64[9, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CAST_2]], %{{.*}}) : i64[9, 3]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[SUB]], %[[MUL]]) : i64[9, 3]
// CHECK-NEXT:  %[[CAST_3:.*]] = onnx.Cast(%[[SUB_2]]) {to = element<f32>} : f32[9, 3]
// CHECK-NEXT:  %[[DIV_2:.*]] = onnx.Div(%[[CAST_3]], %{{.*}}) : f32[9, 3]
// CHECK-NEXT:  %[[ROUND_2:.*]] = onnx.Round(%[[DIV_2]]) : f32[9, 3]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[CAST_2]], %{{.*}}) : i64[9, 3]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "integer-division-by-refining", case = "fires", integers = "-4000000000000000 to 4000000000000000"} {
  %0 = onnx.Input() {name = "x"} : i64[9, 1]
  %1 = onnx.Constant() {value = dense<i64[3], [7, -3, 100000007]>} : i64[3]
  %2 = onnx.Div(%0, %1) : i64[9, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-division-by-refining", case = "stays: floats"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[INPUT_2]]) : f32[3]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "integer-division-by-refining", case = "stays: floats"} {
  %0 = onnx.Input() {name = "x"} : f32[3]
  %1 = onnx.Input() {name = "w"} : f32[3]
  %2 = onnx.Div(%0, %1) : f32[3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-power-by-squaring", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[12]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[12]
// CHECK:       %[[MOD:.*]] = onnx.Mod(%[[INPUT_2]], %{{.*}}) {fmod = 0} : i64[12]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT_2]]) : i64[12]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[MOD]], %{{.*}}) : i64[12]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[ABS]], %[[ADD]]) : i64[12]
// CHECK:       %[[LESS:.*]] = onnx.Less(%[[INPUT_2]], %{{.*}}) : bool[12]
// CHECK-NEXT:  %[[ABS_2:.*]] = onnx.Abs(%[[INPUT]]) : i64[12]
// CHECK:       %[[GREATER:.*]] = onnx.Greater(%[[ABS_2]], %{{.*}}) : bool[12]
// CHECK-NEXT:  %[[AND:.*]] = onnx.And(%[[LESS]], %[[GREATER]]) : bool[12]
// CHECK:       %[[WHERE:.*]] = onnx.Where(%[[AND]], %{{.*}}, %[[INPUT]]) : i64[12]
// CHECK:       %[[GREATER_2:.*]] = onnx.Greater(%[[MIN]], %{{.*}}) : bool[12]
// CHECK:       %[[WHERE_2:.*]] = onnx.Where(%[[GREATER_2]], %[[WHERE]], %{{.*}}) : i64[12]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%{{.*}}, %[[WHERE_2]]) : i64[12]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%[[MIN]], %{{.*}}) : i64[12]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "integer-power-by-squaring", case = "fires", integers = "0 to 12"} {
  %0 = onnx.Input() {name = "x"} : i64[12]
  %1 = onnx.Input() {name = "w"} : i64[12]
  %2 = onnx.Pow(%0, %1) : i64[12]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "integer-power-by-squaring", case = "stays: floats"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[INPUT]], %[[INPUT_2]]) : f32[3]
// CHECK-NEXT:  onnx.Output(%[[POW]]) {name = "y"}
builtin.module attributes {rewrite = "integer-power-by-squaring", case = "stays: floats"} {
  %0 = onnx.Input() {name = "x"} : f32[3]
  %1 = onnx.Input() {name = "w"} : f32[3]
  %2 = onnx.Pow(%0, %1) : f32[3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "top-k-of-standings", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 9]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 9, 1]} : i64[2, 9, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 1, 9]} : i64[2, 1, 9]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[RESHAPE]], %[[RESHAPE_2]]) : bool[2, 9, 9]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[GREATER]]) {to = element<f32>} : f32[2, 9, 9]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[RETYPE]]) {axes = [2]} : f32[2, 9, 1]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[REDUCE_SUM]]) {shape = [2, 9]} : f32[2, 9]
// CHECK-NEXT:  %[[TOP_K:.*]], %[[TOP_K_2:.*]] = onnx.TopK(%[[RESHAPE_3]]) {axis = 1, k = 4, largest = 1} : f32[2, 4], i64[2, 4]
// CHECK-NEXT:  %[[GATHER_ELEMENTS:.*]] = onnx.GatherElements(%[[INPUT]], %[[TOP_K_2]]) {axis = 1} : i64[2, 4]
// CHECK-NEXT:  onnx.Output(%[[GATHER_ELEMENTS]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[TOP_K_2]]) {name = "places"}
builtin.module attributes {rewrite = "top-k-of-standings", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 9]
  %1, %2 = onnx.TopK(%0) {axis = 1, k = 4, largest = 1} : i64[2, 4], i64[2, 4]
  onnx.Output(%1) {name = "y"}
  onnx.Output(%2) {name = "places"}
}

// -----

// CHECK-LABEL: rewrite = "top-k-of-standings", case = "stays: floats"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 9]
// CHECK-NEXT:  %[[TOP_K:.*]], %[[TOP_K_2:.*]] = onnx.TopK(%[[INPUT]]) {axis = 1, k = 4, largest = 1} : f32[2, 4], i64[2, 4]
// CHECK-NEXT:  onnx.Output(%[[TOP_K]]) {name = "y"}
builtin.module attributes {rewrite = "top-k-of-standings", case = "stays: floats"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 9]
  %1, %2 = onnx.TopK(%0) {axis = 1, k = 4, largest = 1} : f32[2, 4], i64[2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "remainder-from-integer-quotient", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[9, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[2], [7, -3]>} : i64[2]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[C]]) : i64[9, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[DIV]], %[[C]]) : i64[9, 2]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[MUL]]) : i64[9, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<bool[2], [0, 1]>} : bool[2]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[SUB]], %[[C_3]]) : bool[9, 2]
// CHECK-NEXT:  %[[AND:.*]] = onnx.And(%[[C_2]], %[[GREATER]]) : bool[9, 2]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<bool[2], [1, 0]>} : bool[2]
// CHECK-NEXT:  %[[C_5:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[SUB]], %[[C_5]]) : bool[9, 2]
// CHECK-NEXT:  %[[AND_2:.*]] = onnx.And(%[[C_4]], %[[LESS]]) : bool[9, 2]
// CHECK-NEXT:  %[[OR:.*]] = onnx.Or(%[[AND]], %[[AND_2]]) : bool[9, 2]
// CHECK-NEXT:  %[[C_6:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[OR]], %[[C]], %[[C_6]]) : i64[9, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SUB]], %[[WHERE]]) : i64[9, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "remainder-from-integer-quotient", case = "fires", integers = "-4000000000000000 to 4000000000000000"} {
  %0 = onnx.Input() {name = "x"} : i64[9, 1]
  %1 = onnx.Constant() {value = dense<i64[2], [7, -3]>} : i64[2]
  %2 = onnx.Mod(%0, %1) {fmod = 0} : i64[9, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "remainder-from-integer-quotient", case = "stays: floats"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3]
// CHECK-NEXT:  %[[MOD:.*]] = onnx.Mod(%[[INPUT]], %[[INPUT_2]]) {fmod = 1} : f32[3]
// CHECK-NEXT:  onnx.Output(%[[MOD]]) {name = "y"}
builtin.module attributes {rewrite = "remainder-from-integer-quotient", case = "stays: floats"} {
  %0 = onnx.Input() {name = "x"} : f32[3]
  %1 = onnx.Input() {name = "w"} : f32[3]
  %2 = onnx.Mod(%0, %1) {fmod = 1} : f32[3]
  onnx.Output(%2) {name = "y"}
}
