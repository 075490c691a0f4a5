// RUN: onnxc-opt %s --split-input-file -p bound-sizes | filecheck %s

// CHECK-LABEL: pass = "bound-sizes", case = "fires: a fixed result needs no count"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : bool[4]
// CHECK:       %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%{{.*}}) {axes = [0]} : f32[1]
// CHECK:       %[[CUM_SUM:.*]] = onnx.CumSum(%{{.*}}) {axis = 1, exclusive = 0, reverse = 0} : f32[1, 4]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%{{.*}}, %[[CUM_SUM]]) : f32[4, 4]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[SUB]]) {max = 1, min = 0} : f32[4, 4]
// CHECK-NEXT:  %[[REDUCE_SUM_2:.*]] = onnx.ReduceSum(%[[CLIP]]) {axes = [1]} : f32[4, 1]
// CHECK:       %[[CLIP_2:.*]] = onnx.Clip(%{{.*}}) {max = 3, min = 0} : f32[4]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : i64[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%{{.*}}, %[[MUL]]) : bool[4]
// CHECK:       %[[WHERE:.*]] = onnx.Where(%{{.*}}, %{{.*}}, %{{.*}}) : i64[1, 4]
// CHECK-NEXT:  %[[REDUCE_SUM_3:.*]] = onnx.ReduceSum(%[[WHERE]]) {axes = [0, 1]} : i64[1, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM_3]]) {name = "y"}
builtin.module attributes {pass = "bound-sizes", case = "fires: a fixed result needs no count"} {
  %0 = onnx.Input() {name = "x"} : bool[4]
  %1 = onnx.NonZero(%0) : i64[1, _n0]
  %2 = onnx.ReduceSum(%1) {axes = [0, 1]} : i64[1, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "bound-sizes", case = "stays: a size that an input has"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[n]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "bound-sizes", case = "stays: a size that an input has"} {
  %0 = onnx.Input() {name = "x"} : f32[n]
  %1 = onnx.Relu(%0) : f32[n]
  onnx.Output(%1) {name = "y"}
}
