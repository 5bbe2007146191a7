problem_format_version: 2025-09
name: The Hotel Sign
uuid: d96d3403-e471-483b-8619-f9ce2ad9a9df
limits:
  time_limit: 1
  memory: 256
