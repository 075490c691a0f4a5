// RUN: onnxc-opt %s --split-input-file --target tflite -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "lost-broadcast", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[3, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2, 2], [1.0, 2.0, 3.0, 4.0]>} : f32[2, 2]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[MUL]], %[[MUL]]) : f32[3, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[MAX]], %[[C_2]]) : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {hazard = "lost-broadcast", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[3, 1]
  %c = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %a = onnx.Mul(%x, %c) : f32[3, 2]
  %w = onnx.Constant() {value = dense<f32[2, 2], [1.0, 2.0, 3.0, 4.0]>} : f32[2, 2]
  %y = onnx.MatMul(%a, %w) : f32[3, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "lost-broadcast", case = "stays: the constant widens nothing"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[3, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2, 2], [1.0, 2.0, 3.0, 4.0]>} : f32[2, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[MUL]], %[[C_2]]) : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {hazard = "lost-broadcast", case = "stays: the constant widens nothing"} {
  %x = onnx.Input() {name = "x"} : f32[3, 2]
  %c = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %a = onnx.Mul(%x, %c) : f32[3, 2]
  %w = onnx.Constant() {value = dense<f32[2, 2], [1.0, 2.0, 3.0, 4.0]>} : f32[2, 2]
  %y = onnx.MatMul(%a, %w) : f32[3, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-bias", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3, 2], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]>} : f32[3, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[MAT_MUL]], %[[MAT_MUL]]) : f32[2, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAX]], %[[C_2]]) : f32[2, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "false-bias", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %w = onnx.Constant() {value = dense<f32[3, 2], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]>} : f32[3, 2]
  %a = onnx.MatMul(%x, %w) : f32[2, 2]
  %c = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
  %y = onnx.Add(%a, %c) : f32[2, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-bias", case = "stays: a true bias"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3, 2], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]>} : f32[3, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[2, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAT_MUL]], %[[C_2]]) : f32[2, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "false-bias", case = "stays: a true bias"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %w = onnx.Constant() {value = dense<f32[3, 2], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]>} : f32[3, 2]
  %a = onnx.MatMul(%x, %w) : f32[2, 2]
  %c = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %y = onnx.Add(%a, %c) : f32[2, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "reshapes-undone", case = "fires"
// CHECK:       %[[X:.*]] = onnx.Reshape
// CHECK-NEXT:  %[[Z:.*]] = onnx.Reshape
// CHECK-NEXT:  %[[TWICE:.*]] = onnx.Concat(%[[X]], %[[X]]) {axis = 0}
// CHECK-NEXT:  %[[HALF:.*]] = onnx.Slice(%[[TWICE]])
// CHECK-NEXT:  %[[COPY:.*]] = onnx.Reshape(%[[HALF]])
// CHECK-NEXT:  onnx.Add(%[[COPY]], %[[Z]])
builtin.module attributes {hazard = "reshapes-undone", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[n, m]
  %z = onnx.Input() {name = "z"} : f32[m, n]
  %p = onnx.Reshape(%x) {shape = [dim<m*n>]} : f32[m*n]
  %q = onnx.Reshape(%z) {shape = [dim<m*n>]} : f32[m*n]
  %y = onnx.Add(%p, %q) : f32[m*n]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "reshapes-undone", case = "stays: both had one shape"
// CHECK:       %[[X:.*]] = onnx.Reshape
// CHECK-NEXT:  %[[Z:.*]] = onnx.Reshape
// CHECK-NEXT:  onnx.Add(%[[X]], %[[Z]])
builtin.module attributes {hazard = "reshapes-undone", case = "stays: both had one shape"} {
  %x = onnx.Input() {name = "x"} : f32[n, m]
  %z = onnx.Input() {name = "z"} : f32[n, m]
  %p = onnx.Reshape(%x) {shape = [dim<m*n>]} : f32[m*n]
  %q = onnx.Reshape(%z) {shape = [dim<m*n>]} : f32[m*n]
  %y = onnx.Add(%p, %q) : f32[m*n]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "short-shift", case = "fires"
// CHECK:       %[[ADD:.*]] = onnx.Add
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[ADD]], %[[ADD]])
// CHECK-NEXT:  onnx.MatMul(%[[MAX]],
builtin.module attributes {hazard = "short-shift", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Constant() {value = dense<f32[1], [0.5]>} : f32[1]
  %w = onnx.Constant() {value = dense<f32[3, 1], [0.5, 1.5, 2.5]>} : f32[3, 1]
  %a = onnx.Add(%x, %c) : f32[2, 3]
  %y = onnx.MatMul(%a, %w) : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "short-shift", case = "stays: a whole row"
// CHECK:       %[[ADD:.*]] = onnx.Add
// CHECK-NEXT:  onnx.MatMul(%[[ADD]],
builtin.module attributes {hazard = "short-shift", case = "stays: a whole row"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Constant() {value = dense<f32[3], [0.5, 1.5, 2.5]>} : f32[3]
  %w = onnx.Constant() {value = dense<f32[3, 1], [0.5, 1.5, 2.5]>} : f32[3, 1]
  %a = onnx.Add(%x, %c) : f32[2, 3]
  %y = onnx.MatMul(%a, %w) : f32[2, 1]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-bias", case = "fires: a table joins the bias"
// CHECK:       %[[ADD:.*]] = onnx.Add
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[ADD]], %[[ADD]])
// CHECK-NEXT:  onnx.Add(%[[MAX]],
builtin.module attributes {hazard = "false-bias", case = "fires: a table joins the bias"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %w = onnx.Constant() {value = dense<f32[3, 2], [0.5, 1.5, 2.5, 3.5, 4.5, 5.5]>} : f32[3, 2]
  %bias = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %table = onnx.Constant() {value = dense<f32[2, 2], [0.5, 1.5, 2.5, 3.5]>} : f32[2, 2]
  %m = onnx.MatMul(%x, %w) : f32[2, 2]
  %a = onnx.Add(%m, %bias) : f32[2, 2]
  %y = onnx.Add(%a, %table) : f32[2, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-bias", case = "stays: a table, but no bias to join"
// CHECK:       %[[MAT_MUL:.*]] = onnx.MatMul
// CHECK-NEXT:  onnx.Add(%[[MAT_MUL]],
builtin.module attributes {hazard = "false-bias", case = "stays: a table, but no bias to join"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %w = onnx.Constant() {value = dense<f32[3, 2], [0.5, 1.5, 2.5, 3.5, 4.5, 5.5]>} : f32[3, 2]
  %table = onnx.Constant() {value = dense<f32[2, 2], [0.5, 1.5, 2.5, 3.5]>} : f32[2, 2]
  %m = onnx.MatMul(%x, %w) : f32[2, 2]
  %y = onnx.Add(%m, %table) : f32[2, 2]
  onnx.Output(%y) {name = "y"}
}
