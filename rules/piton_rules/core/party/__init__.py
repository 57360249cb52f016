"""A party setting out together, or hauling a load."""
