// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "raise-depth-to-space", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 8, 3, 3]
// CHECK-NEXT:  %[[DEPTH_TO_SPACE:.*]] = onnx.DepthToSpace(%[[INPUT]]) {blocksize = 2, mode = "CRD"} : f32[n, 2, 6, 6]
// CHECK-NEXT:  onnx.Output(%[[DEPTH_TO_SPACE]]) {name = "y"}
builtin.module attributes {rewrite = "raise-depth-to-space", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 8, 3, 3]
  %1 = onnx.Reshape(%0) {shape = [dim<n>, 2, 2, 2, 3, 3]} : f32[n, 2, 2, 2, 3, 3]
  %2 = onnx.Transpose(%1) {perm = [0, 1, 4, 2, 5, 3]} : f32[n, 2, 3, 2, 3, 2]
  %3 = onnx.Reshape(%2) {shape = [dim<n>, 2, 6, 6]} : f32[n, 2, 6, 6]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-depth-to-space", case = "stays: the Transpose has perm = [3, 5, 2, 4, 1, 0]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 8, 3, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [dim<n>, 2, 2, 2, 3, 3]} : f32[n, 2, 2, 2, 3, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [3, 5, 2, 4, 1, 0]} : f32[2, 3, 2, 3, 2, n]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [dim<n>, 2, 6, 6]} : f32[n, 2, 6, 6]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "raise-depth-to-space", case = "stays: the Transpose has perm = [3, 5, 2, 4, 1, 0]"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 8, 3, 3]
  %1 = onnx.Reshape(%0) {shape = [dim<n>, 2, 2, 2, 3, 3]} : f32[n, 2, 2, 2, 3, 3]
  %2 = onnx.Transpose(%1) {perm = [3, 5, 2, 4, 1, 0]} : f32[2, 3, 2, 3, 2, n]
  %3 = onnx.Reshape(%2) {shape = [dim<n>, 2, 6, 6]} : f32[n, 2, 6, 6]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-space-to-depth", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2*floordiv(h + 1, 2), 2*floordiv(w + 1, 2)]
// CHECK-NEXT:  %[[SPACE_TO_DEPTH:.*]] = onnx.SpaceToDepth(%[[INPUT]]) {blocksize = 2, mode = "DCR"} : f32[1, 12, floordiv(h + 1, 2), floordiv(w + 1, 2)]
// CHECK-NEXT:  onnx.Output(%[[SPACE_TO_DEPTH]]) {name = "y"}
builtin.module attributes {rewrite = "raise-space-to-depth", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 3, 2*floordiv(h + 1, 2), 2*floordiv(w + 1, 2)]
  %0 = onnx.Reshape(%x) {shape = [1, 3, dim<floordiv(h + 1, 2)>, 2, dim<floordiv(w + 1, 2)>, 2]} : f32[1, 3, floordiv(h + 1, 2), 2, floordiv(w + 1, 2), 2]
  %1 = onnx.Transpose(%0) {perm = [0, 3, 5, 1, 2, 4]} : f32[1, 2, 2, 3, floordiv(h + 1, 2), floordiv(w + 1, 2)]
  %y = onnx.Reshape(%1) {shape = [1, 12, dim<floordiv(h + 1, 2)>, dim<floordiv(w + 1, 2)>]} : f32[1, 12, floordiv(h + 1, 2), floordiv(w + 1, 2)]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-space-to-depth", case = "stays: rows and columns of a block are swapped"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2*floordiv(h + 1, 2), 2*floordiv(w + 1, 2)]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 3, dim<floordiv(h + 1, 2)>, 2, dim<floordiv(w + 1, 2)>, 2]} : f32[1, 3, floordiv(h + 1, 2), 2, floordiv(w + 1, 2), 2]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 1, 5, 3, 2, 4]} : f32[1, 3, 2, 2, floordiv(h + 1, 2), floordiv(w + 1, 2)]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [1, 12, dim<floordiv(h + 1, 2)>, dim<floordiv(w + 1, 2)>]} : f32[1, 12, floordiv(h + 1, 2), floordiv(w + 1, 2)]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "raise-space-to-depth", case = "stays: rows and columns of a block are swapped"} {
  %x = onnx.Input() {name = "x"} : f32[1, 3, 2*floordiv(h + 1, 2), 2*floordiv(w + 1, 2)]
  %0 = onnx.Reshape(%x) {shape = [1, 3, dim<floordiv(h + 1, 2)>, 2, dim<floordiv(w + 1, 2)>, 2]} : f32[1, 3, floordiv(h + 1, 2), 2, floordiv(w + 1, 2), 2]
  %1 = onnx.Transpose(%0) {perm = [0, 1, 5, 3, 2, 4]} : f32[1, 3, 2, 2, floordiv(h + 1, 2), floordiv(w + 1, 2)]
  %y = onnx.Reshape(%1) {shape = [1, 12, dim<floordiv(h + 1, 2)>, dim<floordiv(w + 1, 2)>]} : f32[1, 12, floordiv(h + 1, 2), floordiv(w + 1, 2)]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-channel-shuffle", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6, h, w]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[6], [0, 3, 1, 4, 2, 5]>} : i64[6]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[C]]) {axis = 1} : f32[1, 6, h, w]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "raise-channel-shuffle", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 6, h, w]
  %split = onnx.Reshape(%x) {shape = [1, 2, 3, dim<h>, dim<w>]} : f32[1, 2, 3, h, w]
  %t = onnx.Transpose(%split) {perm = [0, 2, 1, 3, 4]} : f32[1, 3, 2, h, w]
  %y = onnx.Reshape(%t) {shape = [1, 6, dim<h>, dim<w>]} : f32[1, 6, h, w]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-channel-shuffle", case = "stays: the width is fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6, h, 5]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 2, 3, dim<h>, 5]} : f32[1, 2, 3, h, 5]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 2, 1, 3, 4]} : f32[1, 3, 2, h, 5]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [1, 6, dim<h>, 5]} : f32[1, 6, h, 5]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "raise-channel-shuffle", case = "stays: the width is fixed"} {
  %x = onnx.Input() {name = "x"} : f32[1, 6, h, 5]
  %split = onnx.Reshape(%x) {shape = [1, 2, 3, dim<h>, 5]} : f32[1, 2, 3, h, 5]
  %t = onnx.Transpose(%split) {perm = [0, 2, 1, 3, 4]} : f32[1, 3, 2, h, 5]
  %y = onnx.Reshape(%t) {shape = [1, 6, dim<h>, 5]} : f32[1, 6, h, 5]
  onnx.Output(%y) {name = "y"}
}
