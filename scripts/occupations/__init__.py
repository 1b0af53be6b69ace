"""Builds the packaged occupation tables and the title model from public reference data.

python -m scripts.occupations.codes
python -m scripts.occupations.train
"""
