// RUN: onnxc-opt %s --split-input-file --target barracuda -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "reshape-taken-for-layout", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [32, 1, 1, 1]} : f32[32, 1, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[RESHAPE]]) {shape = [1, 4, 4, 2]} : f32[1, 4, 4, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {hazard = "reshape-taken-for-layout", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.Reshape(%x) {shape = [1, 4, 4, 2]} : f32[1, 4, 4, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "reshape-taken-for-layout", case = "stays: other sizes"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 8, 2, 2]} : f32[1, 8, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {hazard = "reshape-taken-for-layout", case = "stays: other sizes"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.Reshape(%x) {shape = [1, 8, 2, 2]} : f32[1, 8, 2, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "shared-transpose-merge", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[TRANSPOSE]], %[[TRANSPOSE]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[MAX]]) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[MAX]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "z"}
builtin.module attributes {hazard = "shared-transpose-merge", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Transpose(%x) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
  %y = onnx.Transpose(%a) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
  %z = onnx.Relu(%a) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%z) {name = "z"}
}

// -----

// CHECK-LABEL: hazard = "shared-transpose-merge", case = "stays: one reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[TRANSPOSE]]) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {hazard = "shared-transpose-merge", case = "stays: one reader"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Transpose(%x) {perm = [0, 1, 3, 2]} : f32[1, 2, 4, 4]
  %y = onnx.Transpose(%a) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "linear-fusion", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[C_2]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[IDENTITY:.*]] = onnx.Identity(%[[ADD]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[IDENTITY]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {hazard = "linear-fusion", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %c = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %a = onnx.Add(%x, %c) : f32[1, 2, 4, 4]
  %y = onnx.Conv(%a, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "linear-fusion", case = "stays: both terms are computed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[ADD]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {hazard = "linear-fusion", case = "stays: both terms are computed"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %a = onnx.Add(%x, %x) : f32[1, 2, 4, 4]
  %y = onnx.Conv(%a, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}
