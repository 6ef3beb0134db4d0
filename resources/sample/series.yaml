# The office went live in mid-year, so its counters start where the paper registers stopped.
- key: 发文
  pattern: "{company}〔{year}〕{number}号"
  perCompany: true
  starts:
    - { year: 2026, company: "company:1", number: 138 }
    - { year: 2026, company: "company:2", number: 52 }
    - { year: 2026, company: "company:3", number: 41 }
- key: 收文
  pattern: "{company}收〔{year}〕{number:4}号"
  perCompany: true
  starts:
    - { year: 2026, company: "company:1", number: 412 }
    - { year: 2026, company: "company:2", number: 266 }
    - { year: 2026, company: "company:3", number: 231 }
- key: 合同
  pattern: "HT-{year}-{number:4}"
  starts:
    - { year: 2026, number: 87 }
