"""Finds the files of official data sets, and downloads them into raw."""
