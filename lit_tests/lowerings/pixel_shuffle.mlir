// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "depth-to-space-in-other-mode", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8, 2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 2, 4, 6]} : f32[1, 2, 4, 6]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 2, 1, 3]} : f32[1, 4, 2, 6]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [1, 8, 2, 3]} : f32[1, 8, 2, 3]
// CHECK-NEXT:  %[[DEPTH_TO_SPACE:.*]] = onnx.DepthToSpace(%[[RESHAPE_2]]) {blocksize = 2, mode = "DCR"} : f32[1, 2, 4, 6]
// CHECK-NEXT:  onnx.Output(%[[DEPTH_TO_SPACE]]) {name = "y"}
builtin.module attributes {rewrite = "depth-to-space-in-other-mode", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 2, 3]
  %1 = onnx.DepthToSpace(%0) {blocksize = 2, mode = "CRD"} : f32[1, 2, 4, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "space-to-depth-in-other-mode", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 6]
// CHECK-NEXT:  %[[SPACE_TO_DEPTH:.*]] = onnx.SpaceToDepth(%[[INPUT]]) {blocksize = 2, mode = "DCR"} : f32[1, 8, 2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SPACE_TO_DEPTH]]) {shape = [1, 4, 2, 6]} : f32[1, 4, 2, 6]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 2, 1, 3]} : f32[1, 2, 4, 6]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [1, 8, 2, 3]} : f32[1, 8, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "space-to-depth-in-other-mode", case = "fires", declines = "never", opset = "28"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 4, 6]
  %1 = onnx.SpaceToDepth(%0) {blocksize = 2, mode = "CRD"} : f32[1, 8, 2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "depth-to-space-from-transpose", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8, 2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 2, 2, 2, 3]} : f32[2, 2, 2, 2, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 3, 1, 4, 2]} : f32[2, 2, 2, 3, 2]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [1, 2, 4, 6]} : f32[1, 2, 4, 6]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "depth-to-space-from-transpose", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 2, 3]
  %1 = onnx.DepthToSpace(%0) {blocksize = 2, mode = "CRD"} : f32[1, 2, 4, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "space-to-depth-from-transpose", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 2, 2, 3, 2]} : f32[2, 2, 2, 3, 2]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 2, 4, 1, 3]} : f32[2, 2, 2, 2, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [1, 8, 2, 3]} : f32[1, 8, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "space-to-depth-from-transpose", case = "fires", declines = "never", opset = "28"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 4, 6]
  %1 = onnx.SpaceToDepth(%0) {blocksize = 2, mode = "CRD"} : f32[1, 8, 2, 3]
  onnx.Output(%1) {name = "y"}
}
