// RUN: onnxc-opt %s --print-locations | filecheck %s
// RUN: onnxc-opt %s --print-locations | onnxc-opt - --print-locations | filecheck %s
// NOTE: update_lit_checks.py does not write these checks.

// IR that users have stored must go on parsing: add to this module, but change nothing in it.

// CHECK:      %[[X:.*]] = onnx.Input() {name = "input:0"} : f32[batch, 3, "image height"]
// CHECK-NEXT: %[[FLAG:.*]] = onnx.Input() {name = "flag"} : bool[]
// CHECK-NEXT: onnx.Constant() {value = dense<f32[5], [-0.0, 1.0e-05, inf, -inf, nan]>} : f32[5]
// CHECK-NEXT: %[[TABLE:.*]] = onnx.Constant() {value = blob<u8[66], "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0+P0BB">} : u8[66]
// CHECK-NEXT: onnx.Cast(%[[TABLE]]) {to = element<f16>} : f16[66]
// CHECK-NEXT: %[[ROWS:.*]] = onnx.Reshape(%[[X]]) {shape = [dim<3*batch>, dim<"image height">]} : f32[3*batch, "image height"] loc("Flatten"("/head/flatten"))
// CHECK-NEXT: %[[Y:.*]] = onnx.If(%[[FLAG]]) ({
// CHECK-NEXT:   %[[THEN:.*]] = onnx.Exp(%[[ROWS]]) : f32[3*batch, "image height"] loc("softmax-from-exp"("Softmax"("/head/softmax")))
// CHECK-NEXT:   onnx.Output(%[[THEN]])
// CHECK-NEXT: }, {
// CHECK-NEXT:   %[[ELSE:.*]] = onnx.LeakyRelu(%[[ROWS]]) {alpha = 0.25}
// CHECK-NEXT:   onnx.Output(%[[ELSE]])
// CHECK-NEXT: }) : f32[3*batch, "image height"]
// CHECK-NEXT: onnx.Output(%[[Y]]) {name = "y"}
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
