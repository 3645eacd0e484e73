"""What only the files of earlier releases need. No other package depends on their formats."""
