- insert:
    - id: dshrules
      name: dshrules-loader
    - id: dshrules-prompt
      name: dshrules-loader/prompt
