// RUN: onnxc-opt %s --split-input-file -p 'apply-rewrite{rewrite=softsign-from-abs}' | filecheck %s

// CHECK-LABEL: pass = "apply-rewrite", case = "fires: on each op of its kind"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[ABS]], %[[C]]) : f32[4]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[ADD]]) : f32[4]
// CHECK-NEXT:  %[[ABS_2:.*]] = onnx.Abs(%[[DIV]]) : f32[4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[ABS_2]], %[[C_2]]) : f32[4]
// CHECK-NEXT:  %[[DIV_2:.*]] = onnx.Div(%[[DIV]], %[[ADD_2]]) : f32[4]
// CHECK-NEXT:  onnx.Output(%[[DIV_2]]) {name = "y"}
builtin.module attributes {pass = "apply-rewrite", case = "fires: on each op of its kind"} {
  %x = onnx.Input() {name = "x"} : f32[4]
  %a = onnx.Softsign(%x) : f32[4]
  %y = onnx.Softsign(%a) : f32[4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "apply-rewrite", case = "stays: the op is of another kind"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[4]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {pass = "apply-rewrite", case = "stays: the op is of another kind"} {
  %x = onnx.Input() {name = "x"} : f32[4]
  %y = onnx.Tanh(%x) : f32[4]
  onnx.Output(%y) {name = "y"}
}
