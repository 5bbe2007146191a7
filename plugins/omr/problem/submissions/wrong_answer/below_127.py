"""Takes a grey of 127 for empty."""

while count := int(input()):
    for _ in range(count):
        greys = zip("ABCDE", map(int, input().split()), strict=True)
        filled = [letter for letter, grey in greys if grey < 127]
        print(filled[0] if len(filled) == 1 else "*")
