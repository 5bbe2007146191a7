"""Right, but it picks any five cells with the word's letters before it asks whether they touch."""

from itertools import pairwise, product

rows, columns = map(int, input().split())
sign = {(y, x): letter for y in range(rows) for x, letter in enumerate(input().strip())}
cells = [[cell for cell in sign if sign[cell] == letter] for letter in "HOTEL"]
path = next(
    each
    for each in product(*cells)
    if all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(each))
)
(y0, x0), (y4, x4) = path[0], path[4]
print("".join(sign.get((y + y4 - y0, x + x4 - x0), "?") for y, x in path))
