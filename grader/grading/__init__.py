"""From one submission to its marks: intake, rebuild, run and judge."""
