"""Files to take away: tables, scripts and clips."""
