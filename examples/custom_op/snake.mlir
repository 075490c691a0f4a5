// RUN: onnxc-opt %s --plugin %S/snake.py -p 'apply-rewrite{rewrite=snake-from-cos}' | filecheck %s

// CHECK:      %[[X:.*]] = onnx.Input()
// CHECK:      %[[ANGLE:.*]] = onnx.Mul(%[[X]], %{{.*}})
// CHECK-NEXT: onnx.Cos(%[[ANGLE]]) : f32[batch, 8]
// CHECK:      %[[Y:.*]] = onnx.Add(%[[X]], %{{.*}})
// CHECK-NOT:  example.Snake
// CHECK:      onnx.Output(%[[Y]])
builtin.module {
  %x = onnx.Input() {name = "x"} : f32[batch, 8]
  %y = example.Snake(%x) {alpha = 2.0} : f32[batch, 8]
  onnx.Output(%y) {name = "y"}
}
