outliving:
  8000: veterans == 0 and spread_founders > 0.7
