"""Reading the cells of a CSV file or a workbook as text."""
