problem_format_version: 2025-09
name: The Elimination Vote
uuid: 5ef402c7-989a-41ae-8e12-4ac4a245d1e5
limits:
  time_limit: 1
  memory: 256
