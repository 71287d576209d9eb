"""From a submission to its marks: intake, rebuild, run and judge, gradebook."""
