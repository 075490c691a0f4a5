// RUN: onnxc-opt %s --split-input-file -p raise-idioms | filecheck %s

// CHECK-LABEL: pass = "raise-idioms", case = "fires: a norm that was written out"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3], [1.0, 1.0, 1.0]>} : f32[3]
// CHECK-NEXT:  %[[RMS_NORMALIZATION:.*]] = onnx.RMSNormalization(%[[INPUT]], %[[C]]) {axis = 1, epsilon = 0.125, stash_type = 1} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RMS_NORMALIZATION]]) {name = "y"}
builtin.module attributes {pass = "raise-idioms", case = "fires: a norm that was written out", opset = "23"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %two = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %square = onnx.Pow(%x, %two) : f32[2, 3]
  %mean = onnx.ReduceMean(%square) {axes = [1]} : f32[2, 1]
  %epsilon = onnx.Constant() {value = dense<f32[], [0.125]>} : f32[]
  %sum = onnx.Add(%mean, %epsilon) : f32[2, 1]
  %root = onnx.Sqrt(%sum) : f32[2, 1]
  %y = onnx.Div(%x, %root) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "raise-idioms", case = "stays: the power is no square"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[POW]]) {axes = [1]} : f32[2, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.125]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[REDUCE_MEAN]], %[[C_2]]) : f32[2, 1]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[ADD]]) : f32[2, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[SQRT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {pass = "raise-idioms", case = "stays: the power is no square"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %two = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
  %square = onnx.Pow(%x, %two) : f32[2, 3]
  %mean = onnx.ReduceMean(%square) {axes = [1]} : f32[2, 1]
  %epsilon = onnx.Constant() {value = dense<f32[], [0.125]>} : f32[]
  %sum = onnx.Add(%mean, %epsilon) : f32[2, 1]
  %root = onnx.Sqrt(%sum) : f32[2, 1]
  %y = onnx.Div(%x, %root) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}
