problem_format_version: 2025-09
name: The Optical Reader
uuid: bf1b68f3-6065-4c45-94da-30f6d7769435
limits:
  time_limit: 1
  memory: 256
