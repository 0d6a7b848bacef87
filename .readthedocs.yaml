version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.13"
  apt_packages:
    - fonts-noto-core # for Arabic, Devanagari, Thai and other scripts in CVs
    - fonts-noto-cjk # for Chinese, Japanese and Korean
    - fonts-noto-color-emoji
    - fonts-liberation # for Arial, Times New Roman and Courier New
    - fonts-crosextra-carlito # for Calibri
    - fonts-crosextra-caladea # for Cambria

python:
  install:
    - method: pip
      path: .

sphinx:
  configuration: conf.py
