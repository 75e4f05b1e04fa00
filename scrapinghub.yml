# Add your project's id as `project: 12345`, or give it as `shub deploy 12345`.
requirements:
  file: requirements.txt
