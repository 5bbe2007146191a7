"""A speaker's strike is owed until the next opponent comes up."""

input()
speakers = input().strip()
owed = 0  # strikes on R if it is positive, and on D if it is negative
while "D" in speakers and "R" in speakers:
    left = []
    for letter in speakers:
        side = 1 if letter == "D" else -1
        if owed * side >= 0:
            left.append(letter)
        owed += side
    speakers = "".join(left)
print(speakers[0])
