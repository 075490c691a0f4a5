"""Draws what the compiled detector finds: `python draw_boxes.py MODEL.onnx OUT.png`.

This is the application's side. It needs OpenCV alone, and none of its own code suppresses boxes.
"""

import sys

import cv2
import numpy as np


def main(model: str, picture: str) -> None:
    scene = np.zeros((64, 64), np.uint8)
    for left, top in ((6, 10), (40, 4), (28, 44)):
        scene[top : top + 12, left : left + 12] = 255

    net = cv2.dnn.readNetFromONNX(model)
    net.setInput(cv2.dnn.blobFromImage(scene, 1 / 255))
    padded, count = net.forward(["boxes", "boxes_count"])
    boxes = padded.reshape(-1, 4)[: int(count.item())].astype(int).tolist()

    canvas = cv2.cvtColor(scene, cv2.COLOR_GRAY2BGR)
    for left, top, right, bottom in boxes:
        cv2.rectangle(canvas, (left, top), (right, bottom), (0, 0, 255))
    cv2.imwrite(picture, canvas)
    print(f"OpenCV {cv2.__version__} found {sorted(boxes)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
