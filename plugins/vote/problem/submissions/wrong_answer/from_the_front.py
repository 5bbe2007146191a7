"""Silences the first opponent in the row, who may have spoken already."""

from collections import deque

input()
letters = input().strip()
left = {side: deque(i for i, letter in enumerate(letters) if letter == side) for side in "DR"}
while left["D"] and left["R"]:
    for speaker in sorted(left["D"] + left["R"]):
        own, other = (left["D"], left["R"]) if letters[speaker] == "D" else (left["R"], left["D"])
        if own and speaker >= own[0] and other:
            other.popleft()
print("D" if left["D"] else "R")
