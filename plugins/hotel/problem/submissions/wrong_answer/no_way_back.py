"""Takes the first neighbour that has the next letter, and never tries another."""

rows, columns = map(int, input().split())
sign = {(y, x): letter for y in range(rows) for x, letter in enumerate(input().strip())}
for start in (cell for cell, letter in sign.items() if letter == "H"):
    path = [start]
    for letter in "OTEL":
        y, x = path[-1]
        around = [(y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x)]
        path += [cell for cell in around if sign.get(cell) == letter][:1] or [(-9, -9)]
    if path[4] != (-9, -9):
        break
(y0, x0), (y4, x4) = path[0], path[4]
print("".join(sign.get((y + y4 - y0, x + x4 - x0), "?") for y, x in path))
