"""Many records from one file: reference libraries, databases' exports and sheets."""
