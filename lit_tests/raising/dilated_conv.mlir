// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "raise-dilated-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 8, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[2, 2, 3, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [2, 2], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [1, 2, 2, 2, 2, 2]} : f32[1, 2, 2, 2, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "raise-dilated-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 8, 8]
  %1 = onnx.Reshape(%0) {shape = [1, 2, 4, 2, 4, 2]} : f32[1, 2, 4, 2, 4, 2]
  %2 = onnx.Transpose(%1) {perm = [3, 5, 0, 1, 2, 4]} : f32[2, 2, 1, 2, 4, 4]
  %3 = onnx.Reshape(%2) {shape = [4, 2, 4, 4]} : f32[4, 2, 4, 4]
  %4 = onnx.Constant() {value = dense<f32[2, 2, 3, 3], [1.6, -0.8, 0.3, 1.1, -0.7, -0.5, 0.1, -1.6, -1.5, 0.3, -0.4, 0.9, -1.1, 0.4, 0.1, 1.2, -0.2, 0.1, -0.8, -0.9, 1.6, -1.3, 1.4, 0.7, 0.3, -0.4, -0.5, 0.1, -0.3, 0.8, -1.2, -1.0, 0.1, 0.3, -0.5, 2.1]>} : f32[2, 2, 3, 3]
  %5 = onnx.Conv(%3, %4) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[4, 2, 2, 2]
  %6 = onnx.Reshape(%5) {shape = [2, 2, 1, 2, 2, 2]} : f32[2, 2, 1, 2, 2, 2]
  %7 = onnx.Transpose(%6) {perm = [2, 3, 4, 0, 5, 1]} : f32[1, 2, 2, 2, 2, 2]
  onnx.Output(%7) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-dilated-conv", case = "stays: the Transpose has perm = [1, 5, 0, 4, 3, 2]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 8, 8]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 2, 4, 2, 4, 2]} : f32[1, 2, 4, 2, 4, 2]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [3, 5, 0, 1, 2, 4]} : f32[2, 2, 1, 2, 4, 4]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [4, 2, 4, 4]} : f32[4, 2, 4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[2, 2, 3, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[RESHAPE_2]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[4, 2, 2, 2]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[CONV]]) {shape = [2, 2, 1, 2, 2, 2]} : f32[2, 2, 1, 2, 2, 2]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[RESHAPE_3]]) {perm = [1, 5, 0, 4, 3, 2]} : f32[2, 2, 2, 2, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "raise-dilated-conv", case = "stays: the Transpose has perm = [1, 5, 0, 4, 3, 2]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 8, 8]
  %1 = onnx.Reshape(%0) {shape = [1, 2, 4, 2, 4, 2]} : f32[1, 2, 4, 2, 4, 2]
  %2 = onnx.Transpose(%1) {perm = [3, 5, 0, 1, 2, 4]} : f32[2, 2, 1, 2, 4, 4]
  %3 = onnx.Reshape(%2) {shape = [4, 2, 4, 4]} : f32[4, 2, 4, 4]
  %4 = onnx.Constant() {value = dense<f32[2, 2, 3, 3], [1.6, -0.8, 0.3, 1.1, -0.7, -0.5, 0.1, -1.6, -1.5, 0.3, -0.4, 0.9, -1.1, 0.4, 0.1, 1.2, -0.2, 0.1, -0.8, -0.9, 1.6, -1.3, 1.4, 0.7, 0.3, -0.4, -0.5, 0.1, -0.3, 0.8, -1.2, -1.0, 0.1, 0.3, -0.5, 2.1]>} : f32[2, 2, 3, 3]
  %5 = onnx.Conv(%3, %4) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[4, 2, 2, 2]
  %6 = onnx.Reshape(%5) {shape = [2, 2, 1, 2, 2, 2]} : f32[2, 2, 1, 2, 2, 2]
  %7 = onnx.Transpose(%6) {perm = [1, 5, 0, 4, 3, 2]} : f32[2, 2, 2, 2, 2, 1]
  onnx.Output(%7) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "crop-into-dilated-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 6, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[2, 2, 3, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [2, 2], group = 1, pads = [2, 2, 2, 2], strides = [1, 1]} : f32[1, 2, 6, 6]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "crop-into-dilated-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 6, 6]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 3, 3], [1.6, -0.8, 0.3, 1.1, -0.7, -0.5, 0.1, -1.6, -1.5, 0.3, -0.4, 0.9, -1.1, 0.4, 0.1, 1.2, -0.2, 0.1, -0.8, -0.9, 1.6, -1.3, 1.4, 0.7, 0.3, -0.4, -0.5, 0.1, -0.3, 0.8, -1.2, -1.0, 0.1, 0.3, -0.5, 2.1]>} : f32[2, 2, 3, 3]
  %2 = onnx.Conv(%0, %1) {dilations = [2, 2], group = 1, pads = [2, 2, 2, 3], strides = [1, 1]} : f32[1, 2, 6, 7]
  %3 = onnx.Slice(%2) {axis = 3, end = 6, start = 0, step = 1} : f32[1, 2, 6, 6]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "crop-into-dilated-conv", case = "stays: the Conv has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 6, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[2, 2, 3, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [2, 2], group = 1, pads = [2, 2, 2, 3], strides = [1, 1]} : f32[1, 2, 6, 7]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[CONV]]) {axis = 3, end = 6, start = 0, step = 1} : f32[1, 2, 6, 6]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y1"}
builtin.module attributes {rewrite = "crop-into-dilated-conv", case = "stays: the Conv has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 6, 6]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 3, 3], [1.6, -0.8, 0.3, 1.1, -0.7, -0.5, 0.1, -1.6, -1.5, 0.3, -0.4, 0.9, -1.1, 0.4, 0.1, 1.2, -0.2, 0.1, -0.8, -0.9, 1.6, -1.3, 1.4, 0.7, 0.3, -0.4, -0.5, 0.1, -0.3, 0.8, -1.2, -1.0, 0.1, 0.3, -0.5, 2.1]>} : f32[2, 2, 3, 3]
  %2 = onnx.Conv(%0, %1) {dilations = [2, 2], group = 1, pads = [2, 2, 2, 3], strides = [1, 1]} : f32[1, 2, 6, 7]
  %3 = onnx.Slice(%2) {axis = 3, end = 6, start = 0, step = 1} : f32[1, 2, 6, 6]
  onnx.Output(%3) {name = "y0"}
  onnx.Output(%2) {name = "y1"}
}
