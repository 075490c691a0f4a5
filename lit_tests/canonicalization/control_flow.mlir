// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "if-with-constant-condition", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[NEG]]) {name = "y"}
builtin.module attributes {rewrite = "if-with-constant-condition", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Constant() {value = dense<bool[], [0]>} : bool[]
  %y = onnx.If(%c) ({
    %a = onnx.Relu(%x) : f32[2, 3]
    onnx.Output(%a)
  }, {
    %b = onnx.Neg(%x) : f32[2, 3]
    onnx.Output(%b)
  }) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "if-with-constant-condition", case = "stays: the condition is computed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "c"} : bool[]
// CHECK-NEXT:  %[[IF:.*]] = onnx.If(%[[INPUT_2]]) ({
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RELU]])
// CHECK-NEXT:  }, {
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[NEG]])
// CHECK-NEXT:  }) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[IF]]) {name = "y"}
builtin.module attributes {rewrite = "if-with-constant-condition", case = "stays: the condition is computed"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %c = onnx.Input() {name = "c"} : bool[]
  %y = onnx.If(%c) ({
    %a = onnx.Relu(%x) : f32[2, 3]
    onnx.Output(%a)
  }, {
    %b = onnx.Neg(%x) : f32[2, 3]
    onnx.Output(%b)
  }) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}
