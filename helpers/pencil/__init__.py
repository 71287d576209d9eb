"""Problems to work on paper."""
