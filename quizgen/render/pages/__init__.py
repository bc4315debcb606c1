"""What both typesetting engines share: layouts, labels, and the cutting and joining of PDFs."""
