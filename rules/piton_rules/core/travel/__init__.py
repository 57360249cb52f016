"""A token on its obstacle: going on, holding on, getting stuck and coming off."""
