"""Lets a step go diagonally too."""

rows, columns = map(int, input().split())
sign = {(y, x): letter for y in range(rows) for x, letter in enumerate(input().strip())}
paths = [[cell] for cell, letter in sign.items() if letter == "H"]
for letter in "OTEL":
    paths = [
        [*path, cell]
        for path in paths
        for cell in ((path[-1][0] + y, path[-1][1] + x) for y in (-1, 0, 1) for x in (-1, 0, 1))
        if sign.get(cell) == letter
    ]
path = paths[0]
(y0, x0), (y4, x4) = path[0], path[4]
print("".join(sign.get((y + y4 - y0, x + x4 - x0), "?") for y, x in path))
