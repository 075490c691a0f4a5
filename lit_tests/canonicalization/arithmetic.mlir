// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "drop-identity", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {rewrite = "drop-identity", case = "fires", declines = "never"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %a = onnx.Identity(%x) : f32[2, 3]
  %y = onnx.Relu(%a) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "drop-neutral-operand", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8]
// CHECK-NEXT:  onnx.Output(%[[INPUT]]) {name = "y"}
builtin.module attributes {rewrite = "drop-neutral-operand", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8]
  %1 = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
  %2 = onnx.Add(%0, %1) : f32[1, 8]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "drop-neutral-operand", case = "stays: the Add has another constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C]]) : f32[1, 8]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "drop-neutral-operand", case = "stays: the Add has another constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8]
  %1 = onnx.Constant() {value = dense<f32[], [0.25]>} : f32[]
  %2 = onnx.Add(%0, %1) : f32[1, 8]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "where-with-constant-condition", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[INPUT_2]]) {name = "y"}
builtin.module attributes {rewrite = "where-with-constant-condition", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 4, 3, 4]
  %2 = onnx.Constant() {value = dense<bool[1], [1]>} : bool[1]
  %3 = onnx.Where(%2, %1, %0) : f32[2, 4, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "where-with-constant-condition", case = "stays: an operand of the Where is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : bool[1]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[INPUT_3]], %[[INPUT_2]], %[[INPUT]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "where-with-constant-condition", case = "stays: an operand of the Where is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 4, 3, 4]
  %2 = onnx.Input() {name = "v"} : bool[1]
  %3 = onnx.Where(%2, %1, %0) : f32[2, 4, 3, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compute-before-expanding", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [0.0]>} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[1, 1, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "compute-before-expanding", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 1, 3], [0.0, 0.0, 0.0]>} : f32[1, 1, 1, 3]
  %2 = onnx.Mul(%0, %1) : f32[1, 1, 3, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "compute-before-expanding", case = "stays: an operand of the Mul is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 1, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT_2]]) : f32[1, 1, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "compute-before-expanding", case = "stays: an operand of the Mul is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 1, 3]
  %2 = onnx.Mul(%0, %1) : f32[1, 1, 3, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "merge-expands", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 1]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT]]) {shape = [2, 4, 3, 4]} : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "merge-expands", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 1]
  %1 = onnx.Expand(%0) {shape = [3, 4]} : f32[3, 4]
  %2 = onnx.Expand(%1) {shape = [2, 4, 3, 4]} : f32[2, 4, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "merge-expands", case = "stays: there is no Expand before it"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT]]) {shape = [2, 4, 3, 4]} : f32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "merge-expands", case = "stays: there is no Expand before it"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4]
  %1 = onnx.Expand(%0) {shape = [2, 4, 3, 4]} : f32[2, 4, 3, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tile-of-unit-axes-as-expand", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 1]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT]]) {shape = [3, 4]} : f32[3, 4]
// CHECK-NEXT:  onnx.Output(%[[EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "tile-of-unit-axes-as-expand", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 1]
  %1 = onnx.Tile(%0) {repeats = [1, 4]} : f32[3, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tile-of-unit-axes-as-expand", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2]
// CHECK-NEXT:  %[[TILE:.*]] = onnx.Tile(%[[INPUT]]) {repeats = [1, 2]} : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[TILE]]) {name = "y"}
builtin.module attributes {rewrite = "tile-of-unit-axes-as-expand", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2]
  %1 = onnx.Tile(%0) {repeats = [1, 2]} : f32[2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-past-retype", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[CAST:.*]] = onnx.Cast(%[[INPUT]]) {to = element<i32>} : i32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CAST]]) {name = "y"}
builtin.module attributes {rewrite = "cast-past-retype", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Retype(%0) {to = element<f64>} : f64[2, 4, 3, 4]
  %2 = onnx.Cast(%1) {to = element<i32>} : i32[2, 4, 3, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "cast-past-retype", case = "stays: there is no Retype before it"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f64[2, 4, 3, 4]
// CHECK-NEXT:  %[[CAST:.*]] = onnx.Cast(%[[INPUT]]) {to = element<i32>} : i32[2, 4, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CAST]]) {name = "y"}
builtin.module attributes {rewrite = "cast-past-retype", case = "stays: there is no Retype before it"} {
  %0 = onnx.Input() {name = "x"} : f64[2, 4, 3, 4]
  %1 = onnx.Cast(%0) {to = element<i32>} : i32[2, 4, 3, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "merge-constant-steps", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C]]) : f32[1, 8]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "merge-constant-steps", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8]
  %1 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
  %2 = onnx.Sub(%0, %1) : f32[1, 8]
  %3 = onnx.Add(%2, %1) : f32[1, 8]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "merge-constant-steps", case = "stays: the Sub has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[C]]) : f32[1, 8]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SUB]], %[[C]]) : f32[1, 8]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y1"}
builtin.module attributes {rewrite = "merge-constant-steps", case = "stays: the Sub has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8]
  %1 = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
  %2 = onnx.Sub(%0, %1) : f32[1, 8]
  %3 = onnx.Add(%2, %1) : f32[1, 8]
  onnx.Output(%3) {name = "y0"}
  onnx.Output(%2) {name = "y1"}
}
